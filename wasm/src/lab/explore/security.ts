// Classical bits of security against generic attacks, after a number of signatures.
import type { FewTime, ParameterSet } from "../../lib/binding/parameter-set.js";
import type { Level } from "./needs.js";

/** The SPHINCS+ specification lists its category 5 sets at 255 bits. */
const enoughForAnyLevel = 255;

/** No standard lets a stateless key make more. */
const mostSignaturesLog2 = 64;

/** A sponge gives at most half its capacity. */
function hashBits({ hash, n }: ParameterSet["levels"][0]): number {
  const isWide = hash === "SHA256" || hash === "SHA512" || hash === "SHAKE256";
  return Math.min(8 * n, isWide ? 256 : 128);
}

/** What the hash allows, however few signatures are made. */
export function ceilingBits({ levels }: ParameterSet): number {
  return Math.min(...levels.map(hashBits));
}

/** Past this many uses of a few-time key, their spread around the mean no longer matters. */
const manyUses = 2 ** 12;

/**
 * The chance that one hash query finds a digest whose secrets are all known, as bits. A few-time
 * key that was used r times has shown each wanted secret with a chance of at most r/t, and r is
 * Poisson with the mean `uses`. That bound gives the published levels of SPHINCS+. HORST opens all
 * its secrets in one tree, so each use counts `opened` times.
 */
function forgeryBits({ height, opened }: FewTime, isHorst: boolean, uses: number): number {
  const shown = (isHorst ? opened : 1) / 2 ** height;
  const allShown = (r: number): number => opened * Math.log(Math.min(1, r * shown));
  if (uses > manyUses) return -allShown(uses) / Math.LN2;

  // The terms rise to one peak. They are summed as multiples of the largest so far.
  let poisson = -uses;
  let peak = -Infinity;
  let sum = 0;
  for (let r = 1; ; r++) {
    poisson += Math.log(uses / r);
    const term = poisson + allShown(r);
    if (term < peak - 20) return -(peak + Math.log(sum)) / Math.LN2;
    sum = term > peak ? sum * Math.exp(peak - term) + 1 : sum + Math.exp(term - peak);
    peak = Math.max(peak, term);
  }
}

/** Of a stateless set's few-time signatures alone. This is the figure that SPHINCS+ publishes. */
export function fewTimeBits(
  { fewTime, family, totalHeight }: ParameterSet,
  signatures: number,
): number {
  if (!fewTime) return Infinity;
  return forgeryBits(fewTime, family === "SPHINCS-256", signatures / 2 ** totalHeight);
}

export function securityBits(set: ParameterSet, signatures: number): number {
  return Math.max(0, Math.min(ceilingBits(set), fewTimeBits(set, signatures)));
}

export function keepsLevel(fewTime: FewTime, uses: number, level: Level, isHorst = false): boolean {
  return forgeryBits(fewTime, isHorst, uses) >= Math.min(level, enoughForAnyLevel);
}

const knownUses = new Map<string, number>();

/** The binary logarithm of the most uses for each few-time key. Many sets share the answer. */
function mostUsesLog2(fewTime: FewTime, isHorst: boolean, level: Level): number {
  const key = `${fewTime.height} ${fewTime.opened} ${String(isHorst)} ${level}`;
  let low = knownUses.get(key);
  if (low !== undefined) return low;
  low = -256;
  for (let step = 256; step > 0.01; step /= 2) {
    if (keepsLevel(fewTime, 2 ** (low + step), level, isHorst)) low += step;
  }
  knownUses.set(key, low);
  return low;
}

/** How many signatures a key can make and keep the level. */
export function capacityAt(set: ParameterSet, level: Level): number {
  if (ceilingBits(set) < level) return 0;
  if (!set.fewTime) return 2 ** set.totalHeight;
  const uses = mostUsesLog2(set.fewTime, set.family === "SPHINCS-256", level);
  return Math.floor(2 ** Math.min(set.totalHeight + uses, mostSignaturesLog2));
}
