// A target's coefficients for the cost model, and the benchmarks that they are fitted to.
import type { BenchRecord, Platform } from "../bench/record.js";
import type { WorkloadRequest } from "../bench/workload.js";
import type { KindMemory } from "./memory.js";
import { type Parts, modelOf } from "./model.js";

/** Plain data, so that it can be stored or sent to a worker. */
export interface Calibration {
  source: BenchRecord["source"];
  unit: "cycles" | "nanoseconds";
  platform: Platform;
  kinds: Record<string, Parts>;
  /** By hash, for one compression within a long message. */
  primitives: Record<string, number>;
  /** By kind. Only a board's runs give it. */
  memory?: Record<string, KindMemory>;
}

export function kindsOf(algorithms: string[]): string[] {
  return [...new Set(algorithms.flatMap((name) => modelOf(name).model.kinds()))];
}

/** The benchmarks that predictions for these sets need, and for all others of their kinds. */
export function calibrationPlan(algorithms: string[]): WorkloadRequest[] {
  const kinds = kindsOf(algorithms);
  const primitives = new Set(kinds.map((kind) => modelOf(kind).model.messagePrimitive()));
  return [
    ...[...primitives].map((algorithm) => ({ algorithm, operation: "compress" as const })),
    ...kinds.flatMap((kind) => modelOf(kind).model.probes()),
  ].map((request) => ({ ...request, runs: 1 }));
}
