import type { ParameterSet } from "../../lib/binding/parameter-set.js";
import { LeafsignError } from "../../lib/util/errors.js";
import { messageBytesOf } from "./operations.js";
import type { AnyRecord, BenchRecord } from "./schema.js";
import type { Workload } from "./workload.js";

export type { BenchRecord, Platform, PredictedRecord, Spread } from "./schema.js";

/** Every figure is shown with its source. */
export type Source = AnyRecord["source"];

/** A workload's result on the portable kernels in WebAssembly. */
export interface Reference {
  digest: string;
  counts: Pick<BenchRecord, "hashCalls" | "compressions" | "chainSteps">;
  /**
   * The result of searching for a stateless set's samples, so that other targets need not search.
   */
  tries: Uint8Array | undefined;
  /** Absent when the benchmark is of a hash. */
  set: ParameterSet | undefined;
}

type Reported = "source" | "cycles" | "nanoseconds" | "stackBytes" | "workBytes" | "kernels";

/** What a target reports. */
export interface Figures extends Pick<BenchRecord, Reported | "platform"> {
  /** The mean cycles or nanoseconds of the same work with hashes that do nothing. */
  outsideHashing: number | undefined;
  digest: string;
}

/** Throws unless the target's output equals the reference's. */
export function checkedRecord(
  { algorithm, operation, runs, traversal }: Workload,
  { source, platform, digest, outsideHashing = 0, ...figures }: Figures,
  { counts, set, ...reference }: Reference,
): BenchRecord {
  if (digest !== reference.digest) {
    throw new LeafsignError(
      "CHECK_FAILED",
      `${algorithm} ${operation} made other bytes than the reference does, so its figures were dropped`,
    );
  }
  const { mean = 0 } = figures.cycles ?? figures.nanoseconds ?? {};
  const share = counts.compressions > 0 && mean > outsideHashing ? 1 - outsideHashing / mean : 0;
  return {
    format: 1,
    algorithm,
    ...(set?.research && { research: true }),
    operation,
    source,
    runs,
    ...(set?.stateful && (operation === "load" || operation === "sign") && { traversal }),
    messageBytes: messageBytesOf(operation),
    ...figures,
    ...counts,
    hashShare: Math.round(1000 * share) / 1000,
    ...(set && { publicKeyBytes: set.publicKeyBytes, signatureBytes: set.signatureBytes }),
    seeds: "fixed",
    checked: true,
    platform,
  };
}
