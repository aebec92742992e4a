// Records the calibration runs in WebAssembly, for the explorer's times on a computer.
// Unlike record.js it stays in one thread, where V8 keeps its optimised code between benchmarks.
import { writeFileSync } from "node:fs";
import { benchInWasm, suites, toWorkload } from "../../dist/esm/lab/index.js";
import { asLines, runPath } from "./files.js";
import { thisHost } from "./measuring.js";

/** Other programs can only slow a benchmark down, so its fastest round is kept. */
const rounds = 3;

/** @type {import("../../dist/esm/lab/index.js").BenchRecord[]} */
const fastest = [];
for (let round = 0; round < rounds; round++) {
  for (const [i, request] of suites.calibration().entries()) {
    const record = await benchInWasm(toWorkload(request), thisHost);
    const best = fastest[i]?.nanoseconds?.mean ?? Infinity;
    if ((record.nanoseconds?.mean ?? NaN) < best) fastest[i] = record;
  }
}
writeFileSync(runPath("calibration-wasm.jsonl"), asLines(fastest));
