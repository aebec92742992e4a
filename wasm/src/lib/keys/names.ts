// What a user or a file calls an algorithm: a set's full name, or a word for a stateful family.
import { canonicalDigest } from "../binding/digest-names.js";
import {
  type Family,
  type KnownSet,
  type ParameterSet,
  parameterSet,
} from "../binding/parameter-set.js";
import { tryParse } from "../util/refusal.js";

const wordFamilies = ["LMS", "HSS", "XMSS", "XMSSMT"] as const;

function familyOfWord(algorithm: string): Family | undefined {
  return wordFamilies.find((family) => family.toLowerCase() === algorithm.toLowerCase());
}

export function isFamilyWord(algorithm: string): boolean {
  return familyOfWord(algorithm) !== undefined;
}

/** Of a family word or a full name. `undefined` if it is neither. */
export function familyNamed(algorithm: string): Family | undefined {
  return familyOfWord(algorithm) ?? tryParse(() => parameterSet(algorithm))?.family;
}

export function isLmsOrHss(family: Family | undefined): boolean {
  return family === "LMS" || family === "HSS";
}

/** The family word of a stateful set, whose key says the rest, and otherwise the full name. */
export function schemeNameOf(set: KnownSet): string {
  return set.stateful ? set.family.toLowerCase() : set.algorithm;
}

/** Whether a set is one that a scheme's identifier covers. HSS's covers bare LMS too. */
export function covers(scheme: string, set: Pick<KnownSet, "algorithm" | "family">): boolean {
  if (scheme === "hss") return isLmsOrHss(set.family);
  return scheme === set.family.toLowerCase() || scheme === set.algorithm;
}

/** The parameters of SLH-DSA or SPHINCS+ as a name spells them, such as "n16-h22-d1-a24-k6-w4". */
export function statelessShape({ n, totalHeight, levels, fewTime }: ParameterSet): string {
  const fors = `a${fewTime?.height ?? 0}-k${fewTime?.opened ?? 0}`;
  return `n${n}-h${totalHeight}-d${levels.length}-${fors}-w${2 ** levels[0].w}`;
}

/** The canonical form of a digest's or a pre-hash's name. Throws for an unknown one. */
export function hashName(name: string | undefined): string | undefined {
  return name === undefined ? undefined : canonicalDigest(name);
}
