// What is wrong with a signature, as far as its length and headers tell.
import {
  describe,
  keyCandidates,
  setFacts,
  signatureCandidates,
} from "../../binding/verification.js";
import { LeafsignError, messageOf } from "../../util/errors.js";
import { reframeKey } from "../../keys/framing.js";
import { factsIfKnown, familyOf, isFamilyWord, isLmsOrHss } from "../../keys/names.js";
import { type PublicKey, requireAlgorithm } from "../keys/public-key.js";
import { tryParse } from "../../util/refusal.js";
import type { Diagnosis } from "./verdict.js";

export interface Signed {
  publicKey: Uint8Array;
  signature: Uint8Array;
  algorithm: string;
}

function otherFraming({ publicKey, signature }: Signed, set: string): Diagnosis | undefined {
  const other = familyOf(set) === "hss" ? "lms" : "hss";
  const reframed = isLmsOrHss(set) ? reframeKey(publicKey, other) : undefined;
  if (!reframed || !describe(reframed, signature, other).fits) return undefined;
  const framings = { lms: "bare LMS", hss: "HSS with one level" };
  const own = other === "lms" ? "hss" : "lms";
  return {
    reason: `the signature is framed as ${framings[other]}, but the key as ${framings[own]}`,
    remedy: { algorithm: other },
  };
}

/** Those of the sets that a raw key can be for which the signature fits. */
function setsThatFit(publicKey: Uint8Array, signature: Uint8Array): string[] {
  return keyCandidates(publicKey).filter(
    (set) => tryParse(() => describe(publicKey, signature, set))?.fits,
  );
}

/** Throws for a key that does not settle its set, and says what the signature would suggest. */
export function requireSettled(key: PublicKey, name: string, signature?: Uint8Array): string {
  try {
    return requireAlgorithm(key);
  } catch (cause) {
    const fitting = signature ? setsThatFit(key.publicKey, signature) : [];
    const narrows = fitting.length > 0 && fitting.length < key.candidates.length;
    const hint = narrows ? `; the signature fits ${fitting.join(" or ")}` : "";
    throw new LeafsignError("ALGORITHM_REQUIRED", `${name}: ${messageOf(cause)}${hint}`, { cause });
  }
}

function otherSet({ publicKey, signature }: Signed, set: string): Diagnosis | undefined {
  const [first, ...more] = setsThatFit(publicKey, signature);
  if (first !== undefined) {
    // Of SLH-DSA's two hashes, the one that was named is the likelier.
    const algorithm = more.find((name) => name.split("-")[2] === set.split("-")[2]) ?? first;
    const reason = `the signature does not fit ${set}, but it and the key both fit ${algorithm}`;
    return { reason, remedy: { algorithm } };
  }
  const own = signatureCandidates(signature).map(({ algorithm }) => algorithm);
  if (own.length === 0) return undefined;
  return { reason: `the signature fits ${own.join(" or ")}, but the key is for ${set}` };
}

function wrongLength({ signature }: Signed, set: string): Diagnosis {
  const size = signature.length;
  const expected = factsIfKnown(set)?.signatureBytes;
  if (size === 0) return { reason: "the signature is empty" };
  if (expected === undefined) {
    return { reason: `the signature is cut, or its headers do not fit ${set}` };
  }
  if (size === expected) {
    return { reason: `the signature's type codes or leaf number do not fit ${set}` };
  }
  const fault = size < expected ? "is cut short" : "is too long";
  return { reason: `the signature ${fault}: it has ${size} bytes, and ${set} takes ${expected}` };
}

/** Only an HSS signature names lower levels, and so can be of another set than was allowed. */
function otherLevels(allowed: string, set: string, research = false): Diagnosis | undefined {
  if (!/^HSS-.*-W\d-/.test(set)) return undefined;
  if (isFamilyWord(allowed) ? !research : setFacts(allowed).algorithm === set) return undefined;
  const caveat = research ? ", a research set that must be named in full" : "";
  return { reason: `the signature says that it is ${set}${caveat}`, remedy: { algorithm: set } };
}

/** `undefined` if its shape is right. */
export function diagnoseShape(signed: Signed): Diagnosis | undefined {
  const { publicKey, signature, algorithm } = signed;
  const { algorithm: set, fits, research } = describe(publicKey, signature, algorithm);
  if (fits) return otherLevels(algorithm, set, research);
  return otherFraming(signed, set) ?? otherSet(signed, set) ?? wrongLength(signed, set);
}
