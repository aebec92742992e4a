import { useRef, useState } from "react";
import { LeafsignError } from "@leafsign/lib";
import type { Run } from "../../runs/run";
import { runEngineJob } from "../../engine/engine";
import { webCryptoRequests } from "../connection/browser";
import type { Request } from "../../engine/bench.job";
import { type Target, machineOf } from "../connection/target";
import type { Subject } from "../../engine/plan.job";

interface Task {
  run: Run;
  /** The task can be resumed only on this machine. */
  machine: string;
  /** Empty until the subject has been planned. */
  requests: Request[];
  /** How many of them are done or skipped. */
  done: number;
  /** Those that need more RAM than the board has. */
  skipped: Request[];
}

export type Bench =
  | { phase: "idle" }
  | { phase: "running"; task: Task; progress?: { done: number; total: number } }
  | { phase: "finished" | "cancelled"; task: Task }
  | { phase: "failed"; task: Task; cause: unknown };

/** The id of the run that is still getting results. */
export function activeRunId(bench: Bench): string | undefined {
  return bench.phase === "running" ? bench.task.run.id : undefined;
}

/** Runs benchmarks one after another, and stops at the first that fails. */
export function useBench(connected: Target | undefined, onRun: (run: Run) => void) {
  const [bench, setBench] = useState<Bench>({ phase: "idle" });
  const current = useRef<AbortController>(undefined);

  async function work(target: Target, from: Task, subject?: Subject): Promise<void> {
    const { signal } = (current.current = new AbortController());
    const report = (state: Bench): void => {
      // An earlier run may still be checking its last result. It must not overwrite this one's
      // state.
      if (signal === current.current?.signal) setBench(state);
    };
    let task = from;
    const onProgress = (done: number, total: number): void => {
      report({ phase: "running", task, progress: { done, total } });
    };
    try {
      report({ phase: "running", task });
      if (subject) {
        const { requests } = await runEngineJob("plan", subject, { signal });
        task = { ...task, requests: target.board ? requests : [...requests, ...webCryptoRequests] };
      }
      for (const request of task.requests.slice(task.done)) {
        report({ phase: "running", task });
        try {
          const record = await target.bench(request, { onProgress, signal });
          task = { ...task, run: { ...task.run, records: [...task.run.records, record] } };
          onRun(task.run);
        } catch (cause) {
          const tooLarge = cause instanceof LeafsignError && cause.code === "OUT_OF_MEMORY";
          if (!tooLarge || task.requests.length === 1) throw cause;
          task = { ...task, skipped: [...task.skipped, request] };
        }
        task = { ...task, done: task.done + 1 };
      }
      report({ phase: "finished", task });
    } catch (cause) {
      report(signal.aborted ? { phase: "cancelled", task } : { phase: "failed", task, cause });
    }
  }

  const stopped = bench.phase === "cancelled" || bench.phase === "failed" ? bench.task : undefined;
  const canResume =
    stopped && connected && stopped.done > 0 && stopped.machine === machineOf(connected);

  return {
    bench,
    start: (target: Target, run: Run, subject: Subject): void => {
      void work(
        target,
        { run, machine: machineOf(target), requests: [], done: 0, skipped: [] },
        subject,
      );
    },
    resume: canResume ? () => void work(connected, stopped) : undefined,
    cancel: (): void => {
      current.current?.abort();
    },
  };
}
