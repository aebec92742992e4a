import { canonicalDigest } from "../binding/digest-names.js";
import { type SetFacts, setFacts } from "../binding/verification.js";

const families = ["lms", "hss", "xmss", "xmssmt"] as const;
type Family = (typeof families)[number];

/** Of a canonical name or a family word. The stateless sets have none. */
export function familyOf(algorithm: string): Family | undefined {
  const word = algorithm.toLowerCase().split("-")[0];
  return families.find((family) => family === word);
}

export function isFamilyWord(algorithm: string): boolean {
  return familyOf(algorithm) === algorithm.toLowerCase();
}

export function isLmsOrHss(algorithm: string): boolean {
  return familyOf(algorithm) === "lms" || familyOf(algorithm) === "hss";
}

/** Whether a set is one that a scheme's identifier covers. HSS's covers bare LMS too. */
export function covers(algorithm: string, set: string): boolean {
  return algorithm === "hss" ? isLmsOrHss(set) : algorithm === (familyOf(set) ?? set);
}

/** `undefined` if the set has levels that are not known. */
export function factsIfKnown(set: string): SetFacts | undefined {
  return set.includes("?") ? undefined : setFacts(set);
}

/** The facts of the levels that are known. */
export function factsSoFar(set: string): SetFacts {
  return setFacts(set.replaceAll("-H?-W?", ""));
}

/** The canonical form of a digest's or a pre-hash's name. Throws for an unknown one. */
export function hashName(name: string | undefined): string | undefined {
  return name === undefined ? undefined : canonicalDigest(name);
}
