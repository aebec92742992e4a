// What the thread of bench-worker.ts runs.
import { parentPort, workerData } from "node:worker_threads";
import { benchInWasm, computeReference } from "../../lab/bench/host.js";
import { LeafsignError } from "../../lib/util/errors.js";
import type { Job, Report } from "./worker.js";

async function serve({ workload, host }: Job): Promise<void> {
  const report = (message: Report<unknown>): void => parentPort?.postMessage(message);
  const onProgress = (done: number, total: number): void => {
    report({ kind: "progress", done, total });
  };
  try {
    const result = host
      ? await benchInWasm(workload, host, onProgress)
      : computeReference(workload, onProgress);
    report({ kind: "done", result });
  } catch (error) {
    if (!(error instanceof LeafsignError)) throw error;
    report({ kind: "failed", code: error.code, message: error.message });
  }
}

void serve(workerData as Job);
