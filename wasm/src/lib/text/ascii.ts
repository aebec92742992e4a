// "leafsign" and "leafsign/verify" must import no package, and must run under jsdom, which has no
// TextEncoder or TextDecoder. So this file and those that it imports use neither.
import { fromHex } from "../util/bytes.js";
import { fromBase64 } from "./base64.js";
import { fromPem, pemStart } from "./pem.js";

export function asciiBytes(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

/** One character for each byte. */
export function asciiText(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

/** The blocks of PEM, or the one of plain hex or base64. `undefined` for any other text. */
export function decodeAscii(text: string): Uint8Array[] | undefined {
  if (pemStart.test(text)) return fromPem(text);
  // Hex digits are base64 characters too, and truncated hex must not pass for base64.
  const bytes = /[^\s\da-f]/i.test(text) ? fromBase64(text) : fromHex(text);
  return bytes && [bytes];
}
