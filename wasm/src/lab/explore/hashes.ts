// Hashes as the names of sets spell them.
export const researchHashes = ["GIMLI", "KECCAK800", "KECCAK800R12"];
export const standardLmsHashes = ["SHA256", "SHA256_192", "SHAKE256", "SHAKE256_192"];
export const lmsHashes = [...standardLmsHashes, ...researchHashes];

/** A set's height goes before the length. ChaCha is apart, because it has one form only. */
export const xmssHashes = [
  ...["SHA2_192", "SHA2_256", "SHA2_512", "SHAKE_256", "SHAKE_512", "SHAKE256_192", "SHAKE256_256"],
  ...researchHashes.map((hash) => `${hash}_256`),
];
export const chachaHash = "CHACHA_256";
export const xmssForms = ["", "+SIMPLE", "+SIMPLE+PRE"];

/** `shape` is a height, or a height and a number of layers such as "20/2". */
export function xmssName(hash: string, shape: string): string {
  return `${shape.includes("/") ? "XMSSMT" : "XMSS"}-${hash.replace("_", `_${shape}_`)}`;
}
