// Times a benchmark on a host, natively or in WebAssembly.
import type { Figures } from "./record.js";

/** In the order of `hbs_pass`. */
export const Pass = { timed: 0, nullHash: 1, counted: 2 } as const;

/** Nanoseconds, over all runs of one pass. */
export interface PassOutcome {
  min: number;
  sum: number;
  max: number;
  stackBytes: number;
  workBytes: number;
  digest: string;
}

type RunPass = (pass: number) => PassOutcome | Promise<PassOutcome>;

/**
 * The fastest pass counts: early ones warm up the caches and V8, and other programs only slow one
 * down.
 */
async function fastest(run: RunPass, pass: number, milliseconds: number): Promise<PassOutcome> {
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
  const { min, sum, max, ...rest } = await fastest(run, Pass.timed, 300);
  const nullHash = withNullHash ? await fastest(run, Pass.nullHash, 100) : undefined;
  return {
    source: "measured",
    nanoseconds: { min, mean: Math.round(sum / runs), max },
    outsideHashing: nullHash && nullHash.sum / runs,
    ...rest,
  };
}
