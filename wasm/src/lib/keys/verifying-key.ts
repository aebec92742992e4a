// The raw key in any public-key file that leafsign writes, and what that file says of its use.
// "leafsign/verify" imports this, so it imports no library. `readPublicKey` reads other holders.
import type { Mode } from "../binding/module.js";
import { describe, isRawKey, keyCandidates } from "../binding/verification.js";
import { LeafsignError } from "../util/errors.js";
import { requireType } from "../util/options.js";
import { limits } from "../util/limits.js";
import { covers, hashName } from "./names.js";
import { readPlainKeyInfo } from "./plain-spki.js";
import { isRefusal } from "../util/refusal.js";
import { decodeOne, fileBytes } from "../text/decode.js";

export interface VerifyingKey {
  publicKey: Uint8Array;
  algorithm: string | undefined;
  /** Set if the file ties an SLH-DSA key to a pre-hash. */
  preHash?: string | undefined;
}

function decoded(file: Uint8Array): Uint8Array {
  try {
    return decodeOne(file).bytes;
  } catch (cause) {
    if (!isRefusal(cause)) throw cause;
    throw new LeafsignError("INVALID_KEY", `publicKey: ${cause.message}`, { cause });
  }
}

/** What is no key at all is passed on, since the core says best what is wrong with it. */
function withoutHolder(bytes: Uint8Array, algorithm: string | undefined): VerifyingKey {
  if (bytes[0] === 0x30 && keyCandidates(bytes).length === 0) {
    const message =
      "publicKey is neither a raw key nor a hash-based SubjectPublicKeyInfo. " +
      'readPublicKey of "leafsign/formats" reads certificates, and says what else a file is';
    throw new LeafsignError("INVALID_KEY", message);
  }
  return { publicKey: bytes, algorithm };
}

export function verifyingKey(given: unknown, algorithm: string | undefined): VerifyingKey {
  const file = fileBytes(given, "publicKey");
  // First, because an SLH-DSA key is any bytes, even those that look like DER or text.
  const isRaw = typeof given !== "string" && isRawKey(file, algorithm);
  if (isRaw || file.length > limits.keyOrSignatureBytes) return { publicKey: file, algorithm };

  const bytes = decoded(file);
  const held = readPlainKeyInfo(bytes);
  if (!held) return withoutHolder(bytes, algorithm);
  const { scheme, publicKey } = held;
  const set = describe(publicKey, new Uint8Array(0), algorithm ?? scheme.algorithm).algorithm;
  if (!covers(scheme.algorithm, set)) {
    const message = `the key's file is for ${scheme.algorithm}, not for ${set}`;
    throw new LeafsignError("KEY_MISMATCH", message);
  }
  return { publicKey, algorithm: algorithm ?? scheme.algorithm, preHash: scheme.preHash };
}

/** A key that its file ties to a pre-hash is used with no other mode (RFC 9909, section 3). */
export function preHashFor(
  key: Pick<VerifyingKey, "preHash">,
  { preHash, internal }: Mode,
): string | undefined {
  if (key.preHash === undefined) return preHash;
  requireType(preHash, "string", "preHash");
  if (internal || (preHash !== undefined && hashName(preHash) !== key.preHash)) {
    const message = `the key's file ties it to the pre-hash ${key.preHash}, and allows no other mode`;
    throw new LeafsignError("KEY_MISMATCH", message);
  }
  return key.preHash;
}
