// Knows a private key by its start, ours or another tool's, so that it is never lost or published.
// Nothing is parsed: a cut key is still a secret, and a cold `sign` cannot wait for a parser.
import { equalBytes, toHex } from "../util/bytes.js";
import { isPrivateKey } from "./key-file.js";
import { tryParse } from "../util/refusal.js";
import { charsetOf, decode } from "../text/decode.js";

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

const length = "(?:[0-7].|80|81..|82.{4}|83.{6})";
const sequence = `30${length}`;
const pkcs = "2a864886f70d01";

/** In hex. */
const binaryStarts = {
  pkcs8: `${sequence}02010[01]${sequence}06`,
  encryptedPkcs8: `${sequence}${sequence}06(?:09${pkcs}05|0a${pkcs}0c01)`,
  pkcs1OrDsa: `${sequence}02010[01]02(?:4[01]|8[12])`,
  sec1: `${sequence}02010104[1-4]`,
  pkcs12: `${sequence}020103${sequence}0609${pkcs}07`,
  openSsh: toHex(utf8("openssh-key-v1\0")),
  javaKeyStore: "(?:feedfeed|cececece)0000000[12]",
  openPgp: "(?:94..|95.{4}|c5(?:..){1,2})04.{8}(?:010[48c]00|011000|1[36]0[589]2[ab])",
};
const binaryStart = new RegExp(`^(?:${Object.values(binaryStarts).join("|")})`);

/** Anywhere in a text. PEM's label needs a body after it, since any PEM parser has the label. */
const textMarks = [
  /BEGIN [A-Z\d ]{0,40}PRIVATE KEY(?: BLOCK)? ?-{4}[^]{0,400}?[A-Za-z\d+/]{40}/,
  /^PuTTY-User-Key-File-\d/m,
  /AGE-SECRET-KEY-1[A-Z\d]{58}/,
  // Ours in base64 or hex, as a variable's or a field's value.
  /TEVBRktFWQ[\w+/-]{40}/,
  /4c4541464b455900[\da-f]{40}/i,
];

const isPrivateJwk = (text: string): boolean =>
  /"kty"\s*:/.test(text) && /"(?:d|priv)"\s*:\s*"[\w-]{32}/.test(text);

/** xmss-reference's: the public key, then code || index || SK_SEED || SK_PRF || root || PUB_SEED. */
function isXmssKeyPair(bytes: Uint8Array): boolean {
  return [24, 32, 64].some(
    (n) =>
      [3, 4, 5, 8].includes(bytes.length - 8 - 6 * n) &&
      (bytes[3] ?? 0) > 0 &&
      equalBytes(bytes.subarray(0, 3), new Uint8Array(3)) &&
      equalBytes(bytes.subarray(4, 4 + 2 * n), bytes.subarray(-2 * n)),
  );
}

/** Sector 9 of a board's flash starts so while it has a key. */
export function isFlashWithKey(bytes: Uint8Array): boolean {
  const sector = 0xa0000;
  return equalBytes(bytes.subarray(sector, sector + 4), utf8("LSKY"));
}

/** Up to the first control character, so that padding hides no key, and a program is no text. */
function leadingText(bytes: Uint8Array): string {
  const decoder = new TextDecoder(charsetOf(bytes));
  const control = /[^\P{Cc}\s\u0080-\u009f]/u;
  const sample = decoder.decode(bytes.subarray(0, 1024));
  return (control.test(sample) ? sample : decoder.decode(bytes)).split(control, 1)[0] ?? "";
}

/** `layers` is how often it may have been written as text again: base64 of PEM is common. */
export function holdsPrivateKey(bytes: Uint8Array, layers = 3): boolean {
  if (isPrivateKey(bytes) || isXmssKeyPair(bytes) || isFlashWithKey(bytes)) return true;
  if (binaryStart.test(toHex(bytes.subarray(0, 32)))) return true;
  const text = leadingText(bytes);
  if (textMarks.some((mark) => mark.test(text)) || isPrivateJwk(text)) return true;
  // No key is shorter, and most binary files end here.
  if (layers === 0 || text.length < 32) return false;
  const blocks = tryParse(() => decode(utf8(text)).blocks) ?? [];
  return blocks.some((block) => holdsPrivateKey(block, layers - 1));
}
