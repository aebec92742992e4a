// WebAssembly cannot be interrupted, so it runs in a thread that a cancel can end.
import { type Transferable, Worker } from "node:worker_threads";
import { type Remote, expose, wrap } from "comlink";
import type { BenchRecord, Platform, Reference } from "../../lab/bench/record.js";
import type { Workload } from "../../lab/bench/workload.js";
import type { RunOptions } from "../../lab/board/board.js";
import { LeafsignError } from "../../lib/util/errors.js";
import { inPackage } from "../common/package-path.js";
import type { Jobs } from "./thread.js";

async function inWorker<Result>(
  call: (jobs: Remote<Jobs>) => Promise<Result>,
  { onProgress, signal }: RunOptions,
): Promise<Result> {
  const { port1: port, port2 } = new MessageChannel();
  const worker = new Worker(inPackage("dist/cjs/bin/bench-thread.js"), {
    workerData: port2,
    transferList: [port2 as unknown as Transferable],
  });
  const finished = new AbortController();
  expose((done: number, total: number) => onProgress?.(done, total), port);
  const jobs = wrap<Jobs>(port);
  try {
    return await new Promise<Result>((resolve, reject) => {
      const cancel = (): void => {
        reject(new LeafsignError("CANCELLED", "cancelled"));
      };
      if (signal?.aborted) cancel();
      signal?.addEventListener("abort", cancel, { signal: finished.signal });
      worker.on("error", reject);
      call(jobs).then(resolve, reject);
    });
  } finally {
    finished.abort();
    port.close();
    await worker.terminate();
  }
}

export function referenceInWorker(workload: Workload, options: RunOptions): Promise<Reference> {
  return inWorker((jobs) => jobs.reference(workload), options);
}

export function benchInWorker(
  workload: Workload,
  host: Pick<Platform, "chip" | "runtime">,
  options: RunOptions,
): Promise<BenchRecord> {
  return inWorker((jobs) => jobs.bench(workload, host), options);
}
