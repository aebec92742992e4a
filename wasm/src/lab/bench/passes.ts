// Times a benchmark on a host, natively or in WebAssembly.
import { hbs_pass } from "../../generated/abi.js";
import type { Figures } from "./record.js";

/** Nanoseconds, over all runs of one pass. */
export interface PassOutcome {
  min: number;
  sum: number;
  max: number;
  stackBytes: number;
  workBytes: number;
  digest: string;
}

type RunPass = (pass: hbs_pass) => PassOutcome | Promise<PassOutcome>;

/**
 * The fastest pass counts: early ones warm up the caches and V8, and other programs only slow one
 * down.
 */
async function fastest(run: RunPass, pass: hbs_pass, milliseconds: number): Promise<PassOutcome> {
  const end = performance.now() + milliseconds;
  let best = await run(pass);
  while (performance.now() < end) {
    const next = await run(pass);
    if (next.sum < best.sum) best = next;
  }
  return best;
}

export async function timePasses(
  run: RunPass,
  runs: number,
  withNullHash: boolean,
): Promise<Omit<Figures, "kernels" | "platform">> {
  const { min, sum, max, ...rest } = await fastest(run, hbs_pass.timed, 300);
  const nullHash = withNullHash ? await fastest(run, hbs_pass["null-hash"], 100) : undefined;
  return {
    source: "measured",
    nanoseconds: { min, mean: Math.round(sum / runs), max },
    outsideHashing: nullHash && nullHash.sum / runs,
    ...rest,
  };
}
