// Hashes as the names of sets spell them.
import type { Level, ParameterSet } from "../../lib/binding/parameter-set.js";

export const researchHashes = ["GIMLI", "KECCAK800", "KECCAK800R12"];
export const standardLmsHashes = ["SHA256", "SHA256_192", "SHAKE256", "SHAKE256_192"];
export const lmsHashes = [...standardLmsHashes, ...researchHashes];

/** A set's height goes before the length. ChaCha is apart, because it has one form only. */
export const xmssHashes = [
  ...["SHA2_192", "SHA2_256", "SHA2_512", "SHAKE_256", "SHAKE_512", "SHAKE256_192", "SHAKE256_256"],
  ...researchHashes.map((hash) => `${hash}_256`),
];
export const chachaHash = "CHACHA_256";
const formSuffixes = { robust: "", simple: "+SIMPLE", "simple-pre": "+SIMPLE+PRE" };
export const xmssForms = Object.values(formSuffixes);

export function xmssFormOf({ form }: ParameterSet): string {
  return formSuffixes[form];
}

export function lmsHashOf({ hash, n }: Level): string {
  return n === 24 ? `${hash}_192` : hash;
}

/** RFC 8391's "SHAKE" is SHAKE128 at 256 bits, and SHAKE256 at 512. */
export function xmssHashOf({ hash, n }: ParameterSet): string {
  if (hash === "SHA256" || hash === "SHA512") return `SHA2_${8 * n}`;
  return `${hash === "SHAKE128" || n === 64 ? "SHAKE" : hash}_${8 * n}`;
}

/** `shape` is a height, or a height and a number of layers such as "20/2". */
export function xmssName(hash: string, shape: string): string {
  return `${shape.includes("/") ? "XMSSMT" : "XMSS"}-${hash.replace("_", `_${shape}_`)}`;
}
