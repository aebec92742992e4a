// Apart from digest.ts, so that a name can be read without the engine.
import { LeafsignError } from "../util/errors.js";

/** The hashes that FIPS 205 has as pre-hashes, under the same names. */
export const digestNames = [
  ...["224", "256", "384", "512", "512/224", "512/256"].map((size) => `SHA2-${size}`),
  ...["224", "256", "384", "512"].map((size) => `SHA3-${size}`),
  "SHAKE-128",
  "SHAKE-256",
];

/** Also reads `sha256`, `SHA-384` and `shake256`, as other tools spell them. */
export function canonicalDigest(name: string): string {
  const spelled = name
    .toUpperCase()
    .replace(/^SHA[-_]?(?=224|256|384|512)/, "SHA2-")
    .replace(/^SHAKE(?=\d)/, "SHAKE-");
  if (!digestNames.includes(spelled)) {
    const message = `${JSON.stringify(name)} is not one of the digests ${digestNames.join(", ")}`;
    throw new LeafsignError("INVALID_ARGUMENT", message);
  }
  return spelled;
}
