// WebAssembly cannot be interrupted, so it runs in a thread that a cancel can end.
import { Worker } from "node:worker_threads";
import type { BenchRecord, Platform, Reference } from "../../lab/bench/record.js";
import type { Workload } from "../../lab/bench/workload.js";
import type { RunOptions } from "../../lab/board/board.js";
import { type ErrorCode, LeafsignError } from "../../lib/util/errors.js";
import { inPackage } from "../common/package-path.js";

export interface Job {
  workload: Workload;
  /** Without one, the job is the reference. */
  host?: Pick<Platform, "chip" | "runtime">;
}

export type Report<Result> =
  | { kind: "progress"; done: number; total: number }
  | { kind: "done"; result: Result }
  | { kind: "failed"; code: ErrorCode; message: string };

async function inWorker<Result>(job: Job, { onProgress, signal }: RunOptions): Promise<Result> {
  const worker = new Worker(inPackage("dist/cjs/bin/bench-thread.js"), { workerData: job });
  const finished = new AbortController();
  try {
    return await new Promise<Result>((resolve, reject) => {
      const cancel = (): void => {
        reject(new LeafsignError("CANCELLED", "cancelled"));
      };
      if (signal?.aborted) cancel();
      signal?.addEventListener("abort", cancel, { signal: finished.signal });
      worker.on("error", reject).on("message", (report: Report<Result>) => {
        if (report.kind === "progress") onProgress?.(report.done, report.total);
        else if (report.kind === "done") resolve(report.result);
        else reject(new LeafsignError(report.code, report.message));
      });
    });
  } finally {
    finished.abort();
    await worker.terminate();
  }
}

export function referenceInWorker(workload: Workload, options: RunOptions): Promise<Reference> {
  return inWorker({ workload }, options);
}

export function benchInWorker(job: Required<Job>, options: RunOptions): Promise<BenchRecord> {
  return inWorker(job, options);
}
