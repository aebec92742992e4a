// Fits a target's coefficients to its calibration runs.
import type { BenchRecord } from "../bench/record.js";
import { LeafsignError } from "../../lib/util/errors.js";
import { type Calibration, kindsOf } from "./calibration.js";
import { type Observation, fitCoefficients } from "./fit.js";
import { type KindMemory, memoryOf } from "./memory.js";
import { type CalibrationRun, modelOf } from "./model.js";
import { rounded } from "./rounded.js";

function meanOf(record: BenchRecord): number {
  return (record.cycles ?? record.nanoseconds)?.mean ?? NaN;
}

/** Corrects for the record's messages having taken more or fewer chain steps than the mean. */
function observe(record: BenchRecord, run: CalibrationRun, otherCoefficient: number): Observation {
  const [level] = modelOf(run.algorithm).model.levels(run);
  if (!level) throw new LeafsignError("INVALID_STATE", `${run.algorithm} has no cost`);
  const { components, mean, other } = level;
  return {
    amounts: { ...components, steps: components.steps + record.compressions - mean.compressions },
    total: meanOf(record) - other * otherCoefficient,
  };
}

function firstOfOneTarget(records: BenchRecord[]): BenchRecord {
  const targets = records.map(({ source, platform: { chip, clockHz, waitStates, runtime } }) =>
    JSON.stringify([source, chip, clockHz, waitStates, runtime]),
  );
  if (records[0] && new Set(targets).size === 1) return records[0];
  const cause = records[0]
    ? "the records are of several targets or clocks"
    : "there are no records";
  throw new LeafsignError("INVALID_ARGUMENT", `cannot calibrate: ${cause}`);
}

function keyOf({
  algorithm,
  operation,
  traversal = "cache",
}: BenchRecord | CalibrationRun): string {
  return `${algorithm} ${operation} ${traversal}`;
}

/** Fits each kind whose calibration runs are all present. Of repeated runs, the last counts. */
export function calibrate(records: BenchRecord[]): Calibration {
  const { source, platform, cycles } = firstOfOneTarget(records);
  const latest = new Map(records.map((record) => [keyOf(record), record]));
  const primitives = Object.fromEntries(
    records
      .filter(({ operation }) => operation === "compress")
      .map((record) => [record.algorithm, rounded(meanOf(record) / record.compressions)]),
  );
  const kinds: Calibration["kinds"] = {};
  const memory: Record<string, KindMemory> = {};
  const sets = records.filter(({ operation }) => operation === "verify");
  for (const kind of kindsOf(sets.map(({ algorithm }) => algorithm))) {
    const { model } = modelOf(kind);
    const otherCoefficient = primitives[model.messagePrimitive()];
    const runs = model.calibrationRuns();
    const observations = runs.flatMap((run) => {
      const record = latest.get(keyOf(run));
      return record && otherCoefficient !== undefined
        ? [observe(record, run, otherCoefficient)]
        : [];
    });
    if (observations.length === runs.length) {
      kinds[kind] = fitCoefficients(observations);
      memory[kind] = memoryOf(runs.flatMap((run) => latest.get(keyOf(run)) ?? []));
    }
  }
  const unit = cycles ? "cycles" : "nanoseconds";
  return { source, unit, platform, kinds, primitives, ...(cycles && { memory }) };
}
