// Fits a target's coefficients to its calibration runs.
import type { BenchRecord } from "../bench/record.js";
import { LeafsignError } from "../../lib/util/errors.js";
import { type Calibration, kindsOf } from "./calibration.js";
import { type Observation, fitPrices } from "./fit.js";
import { type KindMemory, memoryOf } from "./memory.js";
import { type Probe, modelOf } from "./model.js";
import { rounded } from "./rounded.js";

function meanOf(record: BenchRecord): number {
  return (record.cycles ?? record.nanoseconds)?.mean ?? NaN;
}

/** The record's own messages took more or fewer chain steps than the model's mean. */
function observe(record: BenchRecord, probe: Probe, otherPrice: number): Observation {
  const [level] = modelOf(probe.algorithm).model.levels(probe);
  if (!level) throw new LeafsignError("INVALID_STATE", `${probe.algorithm} has no cost`);
  const { parts, mean, other } = level;
  return {
    amounts: { ...parts, steps: parts.steps + record.compressions - mean.compressions },
    total: meanOf(record) - other * otherPrice,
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

function keyOf({ algorithm, operation, traversal = "cache" }: BenchRecord | Probe): string {
  return `${algorithm} ${operation} ${traversal}`;
}

/** Prices each kind whose whole plan is among the records, the latest of each. Others are unused. */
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
    const otherPrice = primitives[model.messagePrimitive()];
    const probes = model.probes();
    const observations = probes.flatMap((probe) => {
      const record = latest.get(keyOf(probe));
      return record && otherPrice !== undefined ? [observe(record, probe, otherPrice)] : [];
    });
    if (observations.length === probes.length) {
      kinds[kind] = fitPrices(observations);
      memory[kind] = memoryOf(probes.flatMap((probe) => latest.get(keyOf(probe)) ?? []));
    }
  }
  const unit = cycles ? "cycles" : "nanoseconds";
  return { source, unit, platform, kinds, primitives, ...(cycles && { memory }) };
}
