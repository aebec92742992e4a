// One LMS tree has two framings: bare, or as HSS with one level, which puts a count before both
// key and signature (RFC 8554, section 6).
import { concat, equalBytes } from "../util/bytes.js";
import { keyCandidates, signatureCandidates } from "../binding/verification.js";
import { familyOf } from "./names.js";

export type Framing = "lms" | "hss";

function reframe(
  bytes: Uint8Array,
  to: Framing,
  count: Uint8Array,
  sets: string[],
): Uint8Array | undefined {
  const families = sets.map(familyOf);
  if (families.includes(to)) return bytes;
  if (families.includes("lms")) return concat([count, bytes]);
  return families.includes("hss") && equalBytes(bytes.subarray(0, 4), count)
    ? bytes.subarray(4)
    : undefined;
}

/** `undefined` if the key cannot have that framing. */
export function reframeKey(publicKey: Uint8Array, to: Framing): Uint8Array | undefined {
  return reframe(publicKey, to, Uint8Array.of(0, 0, 0, 1), keyCandidates(publicKey));
}

/** `undefined` if the signature cannot have that framing. */
export function reframeSignature(signature: Uint8Array, to: Framing): Uint8Array | undefined {
  const sets = signatureCandidates(signature).map(({ algorithm }) => algorithm);
  return reframe(signature, to, Uint8Array.of(0, 0, 0, 0), sets);
}
