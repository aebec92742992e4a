// One LMS tree has two framings: bare, or as HSS with one level, which puts a count before both
// key and signature (RFC 8554, section 6).
import { concat, equalBytes } from "../util/bytes.js";
import { keyCandidates, signatureCandidates } from "../binding/inspect.js";
import type { Family, KnownSet } from "../binding/parameter-set.js";

export type Framing = "lms" | "hss";

export function framingOf(family: Family | undefined): Framing | undefined {
  if (family === "LMS") return "lms";
  return family === "HSS" ? "hss" : undefined;
}

/** The key in the framing that it does not have. `undefined` unless it is one LMS tree. */
export function inOtherFraming(publicKey: Uint8Array): Uint8Array | undefined {
  return [reframeKey(publicKey, "lms"), reframeKey(publicKey, "hss")].find(
    (framed) => framed && framed !== publicKey,
  );
}

function reframe(
  bytes: Uint8Array,
  to: Framing,
  count: Uint8Array,
  sets: KnownSet[],
): Uint8Array | undefined {
  const families = sets.map(({ family }) => framingOf(family));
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
  const sets = signatureCandidates(signature).map(({ set }) => set);
  return reframe(signature, to, Uint8Array.of(0, 0, 0, 0), sets);
}
