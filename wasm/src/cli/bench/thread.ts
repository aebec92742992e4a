// The thread that worker.ts starts.
import { workerData } from "node:worker_threads";
import { expose, wrap } from "comlink";
import { benchInWasm, computeReference } from "../../lab/bench/host.js";
import type { Platform } from "../../lab/bench/record.js";
import type { OnProgress, Workload } from "../../lab/bench/workload.js";

const port = workerData as MessagePort;
const report = wrap<OnProgress>(port);

/** Each report is answered, and the answers queue up while this thread computes. */
const reportMilliseconds = 100;
let reported = -Infinity;

function onProgress(done: number, total: number): void {
  if (performance.now() - reported < reportMilliseconds) return;
  reported = performance.now();
  void report(done, total);
}

const jobs = {
  reference: (workload: Workload) => computeReference(workload, onProgress),
  bench: (workload: Workload, host: Pick<Platform, "chip" | "runtime">) =>
    benchInWasm(workload, host, onProgress),
};

export type Jobs = typeof jobs;

expose(jobs, port);
