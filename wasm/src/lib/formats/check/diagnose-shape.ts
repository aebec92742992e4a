// What is wrong with a signature, as far as its length and headers tell.
import {
  describe,
  keyCandidates,
  setFacts,
  signatureCandidates,
} from "../../binding/verification.js";
import { reframeKey } from "../../keys/framing.js";
import { factsIfKnown, familyOf, isFamilyWord, isLmsOrHss } from "../../keys/names.js";
import { type PublicKey, requireAlgorithm } from "../model/key.js";
import { MissingInputError, tryParse } from "../../util/refusal.js";
import type { Diagnosis } from "../model/verdict.js";
import type { ParsedSignature } from "./header.js";

function otherFraming(
  { publicKey, signature }: ParsedSignature,
  set: string,
): Diagnosis | undefined {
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

/** The sets that fit both the raw key and the signature. */
function setsThatFit(publicKey: Uint8Array, signature: Uint8Array): string[] {
  return keyCandidates(publicKey).filter(
    (set) => tryParse(() => describe(publicKey, signature, set))?.fits,
  );
}

/** The key's algorithm. If the key leaves it open, the error lists the sets that the signature fits. */
export function requireResolved(key: PublicKey, name: string, signature?: Uint8Array): string {
  try {
    return requireAlgorithm(key);
  } catch (cause) {
    if (!(cause instanceof MissingInputError)) throw cause;
    const fitting = signature ? setsThatFit(key.publicKey, signature) : [];
    const narrows = fitting.length > 0 && fitting.length < key.candidates.length;
    const hint = narrows ? `; the signature fits ${fitting.join(" or ")}` : "";
    throw new MissingInputError(cause.missing, `${name}: ${cause.advice}`, cause.detail + hint);
  }
}

function otherSet({ publicKey, signature }: ParsedSignature, set: string): Diagnosis | undefined {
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

function wrongLength({ signature }: ParsedSignature, set: string): Diagnosis {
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

/** An HSS signature names its own lower levels, which may differ from those that were allowed. */
function otherLevels(allowed: string, set: string, research = false): Diagnosis | undefined {
  if (!/^HSS-.*-W\d-/.test(set)) return undefined;
  if (isFamilyWord(allowed) ? !research : setFacts(allowed).algorithm === set) return undefined;
  const caveat = research ? ", a research set that must be named in full" : "";
  return { reason: `the signature says that it is ${set}${caveat}`, remedy: { algorithm: set } };
}

/** For a signature that failed. `undefined` if its length and headers are right. */
export function diagnoseShape(parsed: ParsedSignature): Diagnosis | undefined {
  const { algorithm: set, fits, research } = parsed.header;
  if (fits) return otherLevels(parsed.algorithm, set, research);
  return otherFraming(parsed, set) ?? otherSet(parsed, set) ?? wrongLength(parsed, set);
}
