import {
  type BenchRecord,
  type Calibration,
  type Candidate,
  bundledCalibration,
  bundledHostCalibration,
  candidateOf,
  catalogNames,
  frequency,
} from "@leafsign/lab";
import { LeafsignError, messageOf } from "@leafsign/lib";
import type { OnFraction } from "../worker/job";

interface Question {
  /** The whole catalog if absent. */
  names?: string[];
  /** The user's calibration runs. */
  records?: BenchRecord[];
}

export interface PredictedSet extends Candidate {
  /**
   * Names the calibration. It travels with the figures, which stay on screen until new ones arrive.
   */
  basis: string;
  /** The computer that `hostSeconds` is for. */
  hostChip: string;
}

interface Described {
  /** By the name that was asked for. */
  sets: Map<string, PredictedSet>;
  refusals: Map<string, string>;
}

function basisOf(whose: string, { source, platform }: Calibration): string {
  const clock = platform.clockHz ? ` at ${frequency.show(platform.clockHz)}` : "";
  const waits = `${platform.waitStates ?? "unknown"} wait states`;
  return `${whose} ${source} runs (${platform.chip}${clock}, ${waits})`;
}

export async function describeSets(question: Question, onProgress: OnFraction): Promise<Described> {
  const { names = catalogNames(), records } = question;
  const own = records && (await import("./calibrate")).calibrate(records);
  const bundledBasis = basisOf("the bundled", bundledCalibration);
  const ownBasis = own && basisOf("your", own);
  const hostChip = bundledHostCalibration.platform.chip;
  const described: Described = { sets: new Map(), refusals: new Map() };
  for (const [i, name] of names.entries()) {
    onProgress(i / names.length);
    try {
      const candidate = candidateOf(name, own);
      const basis = candidate.ownCalibration && ownBasis ? ownBasis : bundledBasis;
      described.sets.set(question.names ? name : candidate.algorithm, {
        ...candidate,
        basis,
        hostChip,
      });
    } catch (error) {
      if (error instanceof LeafsignError && error.code === "OUT_OF_MEMORY") throw error;
      described.refusals.set(name, messageOf(error));
    }
  }
  return described;
}
