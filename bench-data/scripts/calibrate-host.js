// Records the calibration runs in WebAssembly, for the explorer's times on a computer.
// Unlike record.js it stays in one thread, where V8 keeps its optimised code between benchmarks.
import { writeFileSync } from "node:fs";
import { benchInWasm, suites, toWorkload } from "../../dist/esm/lab/index.js";
import { asLines, runPath } from "./files.js";
import { thisHost } from "./measuring.js";

// The benchmarks read this clock. On a shared machine even the fastest of the longer passes is
// interrupted, so they get processor time instead of the wall clock.
performance.now = () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
};

const records = [];
for (const request of suites.calibration()) {
  records.push(await benchInWasm(toWorkload(request), thisHost));
}
writeFileSync(runPath("calibration-wasm.jsonl"), asLines(records));
