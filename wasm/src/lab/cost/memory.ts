// The RAM of an operation: the core gives the workspace, and the calibration runs give the rest.
import type { BenchRecord } from "../bench/record.js";
import type { Calibration } from "./calibration.js";
import { modelOf } from "./model.js";

interface Use {
  stackBytes: number;
  /** What the target's kernels add to the workspace of the portable ones. */
  kernelBytes: number;
}

export type KindMemory = Record<"verify" | "sign", Use>;

export interface Memory {
  stackBytes: number;
  workBytes: number;
}

/** A margin for calls that no calibration run makes: reading a child key, and traversal. */
const deeperCallBytes = { verify: 256, sign: 512 };

function useOf(records: BenchRecord[], operation: "verify" | "keygen"): Use {
  const added = records
    .filter((record) => record.operation === operation)
    .map(
      ({ algorithm, workBytes }) =>
        workBytes - modelOf(algorithm).model.portableWorkBytes(operation, "none"),
    );
  return {
    stackBytes: Math.max(...records.map(({ stackBytes = 0 }) => stackBytes)),
    kernelBytes: Math.max(...added),
  };
}

export function memoryOf(runs: BenchRecord[]): KindMemory {
  const verifying = runs.filter(({ operation }) => operation === "verify");
  return { verify: useOf(verifying, "verify"), sign: useOf(runs, "keygen") };
}

/** Signing is with BDS traversal. `undefined` if the calibration does not cover the set. */
export function predictMemory(
  calibration: Calibration,
  algorithm: string,
  operation: "verify" | "sign",
): Memory | undefined {
  const { model, set } = modelOf(algorithm);
  const kinds = model.kinds();
  const uses = kinds.flatMap((kind) => calibration.memory?.[kind]?.[operation] ?? []);
  if (uses.length < kinds.length) return undefined;
  const deeper = operation === "sign" || (set.family === "HSS" && set.levels.length > 1);
  return {
    stackBytes:
      Math.max(...uses.map((use) => use.stackBytes)) + (deeper ? deeperCallBytes[operation] : 0),
    workBytes:
      model.portableWorkBytes(operation, "bds") + Math.max(...uses.map((use) => use.kernelBytes)),
  };
}
