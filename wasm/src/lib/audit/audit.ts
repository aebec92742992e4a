// Finds one-time keys that signed twice.
import { type Bytes, viewOf } from "../util/bytes.js";
import { withFileName, unreadable } from "../util/refusal.js";
import { asciiText, decodeAscii } from "../text/ascii.js";
import { limits } from "../util/limits.js";
import { verifyingKey } from "../keys/verifying-key.js";
import { requireKnownOrResult, requireNoMore, requireObject } from "../util/options.js";
import { AuditedKey, type KeyedSignature, verifies } from "./key.js";
import { Ledger, type Reuse } from "./ledger.js";

export type { Reuse };

export interface Audit {
  /**
   * Gives the signature's number, or the first one's if PEM holds several. It may be raw, hex,
   * base64 or PEM, in either framing of LMS, and may be followed by its message. A message shows
   * whose signature it is.
   *
   * @throws {LeafsignError} for anything that is not a signature of the key's set.
   */
  add(name: string, signature: Bytes | string, message?: Bytes): bigint;
  /** Leaves out reuse by other keys. Reuse among {@link Audit.unattributed} signatures is listed. */
  reuses(): Reuse[];
  /** The names of the signatures that could be this key's or another's. */
  unattributed(): string[];
}

interface Given {
  keyed: KeyedSignature;
  isVerified: boolean;
}

/** Other files can start like a signature, so one with a message after it must verify. */
function signatureIn(bytes: Uint8Array, key: AuditedKey): Given | undefined {
  const keyed = key.signatureAt(bytes);
  if (!keyed) return undefined;
  const rest = bytes.subarray(keyed.signature.length);
  if (rest.length === 0) return { keyed, isVerified: false };
  return verifies(keyed, rest) ? { keyed, isVerified: true } : undefined;
}

function signaturesIn(file: Uint8Array | string, key: AuditedKey): [Given, ...Given[]] {
  const isString = typeof file === "string";
  const raw = isString ? undefined : signatureIn(file, key);
  if (raw) return [raw];
  const isTooLong = file.length > limits.keyOrSignatureBytes;
  const blocks = isTooLong ? undefined : decodeAscii(isString ? file : asciiText(file));
  const found = (blocks ?? []).map((block) => signatureIn(block, key));
  const [first, ...more] = found.filter((given) => given !== undefined);
  if (first && !found.includes(undefined)) return [first, ...more];
  const what = found.length > 1 ? "one of its PEM blocks" : "it";
  throw unreadable(
    `${what} is not a bare signature of ${key.set.algorithm}, in binary, hex, base64 or PEM. ` +
      'For other encodings, use readSignature of "leafsign/formats"',
  );
}

/** Identical copies of a signature are not reported, but a damaged copy can look like a reuse. */
export function createAudit(options: {
  publicKey: Bytes | string;
  algorithm?: string | undefined;
}): Audit {
  requireNoMore(arguments, 1);
  requireObject(options, "pass one object, such as { publicKey }");
  // A key that is tied to a pre-hash is stateless, and is refused as that.
  requireKnownOrResult({ ...options, preHash: undefined }, ["publicKey", "algorithm"]);
  const { publicKey, algorithm } = verifyingKey(options.publicKey, options.algorithm);
  const key = new AuditedKey(publicKey.slice(), algorithm);
  const ledger = new Ledger();
  return {
    add(name, signature, message) {
      const file = typeof signature === "string" ? signature : viewOf(signature, "signature");
      const signed = message === undefined ? undefined : viewOf(message, "message");
      const found = withFileName(name, () => signaturesIn(file, key));
      for (const { keyed, isVerified } of found) {
        const entry = ledger.add(name, keyed);
        // A message that fails proves nothing: it may have changed since it was signed.
        if (isVerified || (signed && ledger.isOpen(entry) && verifies(keyed, signed))) {
          ledger.record(entry, true);
        }
      }
      return found[0].keyed.index;
    },
    reuses: () => ledger.reusesBy("this key", "unknown"),
    unattributed: () => [...new Set(ledger.entriesBy("unknown").map(({ name }) => name))],
  };
}
