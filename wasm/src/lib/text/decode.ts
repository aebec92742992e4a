// Decodes a key or a signature that was saved as text. A message is never decoded.
import { fromBase64any } from "@exodus/bytes/base64.js";
import { viewOf } from "../util/bytes.js";
import { inMebibytes, limits } from "../util/limits.js";
import { unreadable } from "../util/refusal.js";
import { withoutSpace } from "./base64.js";
import { fromCArray, withoutComments } from "./c-array.js";
import { lacksByteOrderMark, requireByteOrderMark, toText } from "./charset.js";
import { fromPastedHex } from "./hex.js";
import { fromPem, onlyBlock, pemStart } from "./pem.js";

export type Encoding = "binary" | "hex" | "base64" | "c" | "pem";

export const encodingNames: Record<Encoding, string> = {
  binary: "binary",
  hex: "hex",
  base64: "base64",
  c: "a C array",
  pem: "PEM",
};

export interface Decoded {
  encoding: Encoding;
  /** Exactly one, except in PEM. */
  blocks: Uint8Array[];
}

/**
 * Text has no control characters and is nearly all ASCII, which leaves room for an accent in a
 * comment. Fewer than one in 2^32 random keys of 32 bytes passes for that.
 */
export function asText(bytes: Uint8Array): string | undefined {
  // Mbed TLS keeps a C string's terminator at the end of PEM.
  const text = toText(bytes).replace(/(?<=-\s{0,2})\0$/, "");
  // It counts as text, so that decoding it fails with the cause.
  if (lacksByteOrderMark(text)) return text;
  if (/[^\P{Cc}\s\u0080-\u009f]/u.test(text)) return undefined;
  if (pemStart.test(text)) return text;
  const allowed = text.length <= 64 ? 1 : text.length / 2;
  const foreign = /[^\s -~]/g;
  for (let count = 1; foreign.test(text); count++) if (count > allowed) return undefined;
  return text;
}

/** A file that is given as bytes or as its text. Binary does not survive being read as text. */
export function fileBytes(file: unknown, what: string): Uint8Array {
  if (typeof file !== "string") return viewOf(file, what);
  const bytes = new TextEncoder().encode(file);
  if (asText(bytes)?.trim()) return bytes;
  const forms = "PEM, hex, base64 or a C array";
  throw unreadable(`${what} is a string, but not ${forms}: read a binary file as bytes`);
}

function fromAnyBase64(text: string): Uint8Array | undefined {
  try {
    return fromBase64any(withoutSpace(text));
  } catch {
    return undefined;
  }
}

function fromText(text: string): Decoded {
  if (pemStart.test(text)) return { encoding: "pem", blocks: fromPem(text) };
  if (text.length > limits.keyOrSignatureBytes) {
    throw unreadable(
      `as text over ${inMebibytes(limits.keyOrSignatureBytes)}, it can carry a signature only in PEM`,
    );
  }
  // Hex digits are base64 characters too, so hex goes first: a cut hex key must not pass for base64.
  const bare = /^(["'])([^]*)\1$/.exec(text)?.[2] ?? text;
  const hex = fromPastedHex(bare);
  if (hex) return { encoding: "hex", blocks: [hex] };
  const isOneWordALine = !/\S[ \t]+\S/.test(bare);
  const base64 = isOneWordALine ? fromAnyBase64(bare) : undefined;
  if (base64) return { encoding: "base64", blocks: [base64] };
  const source = withoutComments(text).trim();
  const array = fromCArray(source) ?? (source === "" ? undefined : fromPastedHex(source));
  if (array) return { encoding: "c", blocks: [array] };
  throw unreadable("it is text, but not hex, base64, a C array or PEM");
}

export function decode(bytes: Uint8Array): Decoded {
  const text = asText(bytes) ?? "";
  requireByteOrderMark(text);
  return text.trim() === "" ? { encoding: "binary", blocks: [bytes] } : fromText(text.trim());
}

/** For a file that should hold one thing. */
export function decodeOne(file: Uint8Array): { encoding: Encoding; bytes: Uint8Array } {
  const { encoding, blocks } = decode(file);
  return { encoding, bytes: onlyBlock(blocks) };
}
