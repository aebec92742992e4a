// What is wrong with a signature, as far as its length and headers tell.
import { describe, keyCandidates, signatureCandidates } from "../../binding/inspect.js";
import { type KnownSet, parameterSet } from "../../binding/parameter-set.js";
import { reframeKey } from "../../keys/framing.js";
import { isFamilyWord, isLmsOrHss } from "../../keys/names.js";
import { type PublicKey, requireAlgorithm } from "../model/key.js";
import { MissingInputError, tryParse } from "../../util/refusal.js";
import type { Diagnosis } from "../model/verdict.js";
import type { ParsedSignature } from "./header.js";

function otherFraming(
  { publicKey, signature }: ParsedSignature,
  set: KnownSet,
): Diagnosis | undefined {
  const other = set.family === "HSS" ? "lms" : "hss";
  const reframed = isLmsOrHss(set.family) ? reframeKey(publicKey, other) : undefined;
  if (!reframed || !describe(reframed, signature, other).fits) return undefined;
  const framings = { lms: "bare LMS", hss: "HSS with one level" };
  const own = other === "lms" ? "hss" : "lms";
  return {
    reason: `the signature is framed as ${framings[other]}, but the key as ${framings[own]}`,
    remedy: { algorithm: other },
  };
}

const anyOf = (sets: KnownSet[]): string => sets.map(({ algorithm }) => algorithm).join(" or ");

/** The sets that fit both the raw key and the signature. */
function setsThatFit(publicKey: Uint8Array, signature: Uint8Array): KnownSet[] {
  return keyCandidates(publicKey).filter(
    ({ algorithm }) => tryParse(() => describe(publicKey, signature, algorithm))?.fits,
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
    const hint = narrows ? `; the signature fits ${anyOf(fitting)}` : "";
    throw new MissingInputError(cause.missing, `${name}: ${cause.advice}`, cause.detail + hint);
  }
}

function otherSet({ publicKey, signature }: ParsedSignature, set: KnownSet): Diagnosis | undefined {
  const [first, ...more] = setsThatFit(publicKey, signature);
  if (first !== undefined) {
    // Of SLH-DSA's two hashes, the one that was named is the likelier.
    const { algorithm } = more.find(({ hash }) => hash === set.hash) ?? first;
    const reason = `the signature does not fit ${set.algorithm}, but it and the key both fit ${algorithm}`;
    return { reason, remedy: { algorithm } };
  }
  const own = signatureCandidates(signature).map((header) => header.set);
  if (own.length === 0) return undefined;
  return { reason: `the signature fits ${anyOf(own)}, but the key is for ${set.algorithm}` };
}

function wrongLength({ signature }: ParsedSignature, set: KnownSet): Diagnosis {
  const size = signature.length;
  const expected = set.complete ? set.signatureBytes : undefined;
  if (size === 0) return { reason: "the signature is empty" };
  if (expected === undefined) {
    return { reason: `the signature is cut, or its headers do not fit ${set.algorithm}` };
  }
  if (size === expected) {
    return { reason: `the signature's type codes or leaf number do not fit ${set.algorithm}` };
  }
  const fault = size < expected ? "is cut short" : "is too long";
  return {
    reason: `the signature ${fault}: it has ${size} bytes, and ${set.algorithm} takes ${expected}`,
  };
}

/** An HSS signature names its own lower levels, which may differ from those that were allowed. */
function otherLevels(allowed: string, set: KnownSet): Diagnosis | undefined {
  const { algorithm, family, levels, research } = set;
  if (family !== "HSS" || levels.length === 1) return undefined;
  if (isFamilyWord(allowed) ? !research : parameterSet(allowed).algorithm === algorithm)
    return undefined;
  const caveat = research ? ", a research set that must be named in full" : "";
  return { reason: `the signature says that it is ${algorithm}${caveat}`, remedy: { algorithm } };
}

/** For a signature that failed. `undefined` if its length and headers are right. */
export function diagnoseShape(parsed: ParsedSignature): Diagnosis | undefined {
  const { set, fits } = parsed.header;
  if (fits) return otherLevels(parsed.algorithm, set);
  return otherFraming(parsed, set) ?? otherSet(parsed, set) ?? wrongLength(parsed, set);
}
