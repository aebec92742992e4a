/** The other sides are wasm/exports/bench.c and cost.c. */
export interface BenchExports {
  primitiveName(number: number): number;
  benchSelect(operation: number): number;
  benchHasOperation(): number;
  benchSearches(): number;
  defaultRuns(): number;
  benchPrepare(traversal: number, runs: number, kernels: number): number;
  benchTries(): number;
  benchRun(pass: number): number;
  kernelsName(): number;

  costByLevel(operation: number, traversal: number, messageBytes: number): number;
  costProbe(level: number, number: number): number;
  messagePrimitive(): number;
}
