// A target's coefficients for the cost model, and the benchmarks that they are fitted to.
import type { BenchRecord, Platform } from "../bench/record.js";
import type { WorkloadRequest } from "../bench/workload.js";
import type { KindMemory } from "./memory.js";
import { type Components, modelOf } from "./model.js";

/** Plain data, so that it can be stored or sent to a worker. */
export interface Calibration {
  source: BenchRecord["source"];
  unit: "cycles" | "nanoseconds";
  platform: Platform;
  kinds: Record<string, Components>;
  /** By hash, for one compression within a long message. */
  primitives: Record<string, number>;
  /** By kind. Only runs on a board measure it. */
  memory?: Record<string, KindMemory>;
}

export function kindsOf(algorithms: string[]): string[] {
  return [...new Set(algorithms.flatMap((name) => modelOf(name).model.kinds()))];
}

/** The benchmarks that calibrate these sets, and all other sets of the same kinds. */
export function calibrationPlan(algorithms: string[]): WorkloadRequest[] {
  const kinds = kindsOf(algorithms);
  const primitives = new Set(kinds.map((kind) => modelOf(kind).model.messagePrimitive()));
  return [
    ...[...primitives].map((algorithm) => ({ algorithm, operation: "compress" as const })),
    ...kinds.flatMap((kind) => modelOf(kind).model.calibrationRuns()),
  ].map((request) => ({ ...request, runs: 1 }));
}
