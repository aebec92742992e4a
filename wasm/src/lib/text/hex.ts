import { fromHex } from "../util/bytes.js";
import { excerpt, unreadable } from "../util/refusal.js";

const prefix = /0x|\\x/gi;
const separators = /[\s:,-]+/;

/** Hex as people paste it. `undefined` if the text has other characters. */
export function fromPastedHex(text: string): Uint8Array | undefined {
  if (/[^0-9a-f\s:,-]/i.test(text.replace(prefix, ""))) return undefined;
  const prefixes = text.match(prefix)?.length ?? 0;
  const digits = prefixes > 1 ? prefixedBytes(text) : digitsOf(text.replace(/^(0x|\\x)/i, ""));
  const bytes = fromHex(digits);
  if (!bytes) throw unreadable("the hex has an odd number of digits: one is missing or stray");
  return bytes;
}

/** One long number may be wrapped anywhere, but groups within a line are whole bytes. */
function digitsOf(text: string): string {
  if (!/[0-9a-f][ \t:,-]+[0-9a-f]/i.test(text)) return text.split(separators).join("");
  const groups = text.split(separators);
  const broken = groups.find((group) => group.length % 2 === 1);
  if (broken !== undefined) throw unreadable(`the hex group ${excerpt(broken)} is not whole bytes`);
  return groups.join("");
}

/** Numbers wider than a byte are refused, because their byte order is unknown. */
function prefixedBytes(text: string): string {
  const groups = text.replaceAll("\\x", " 0x").split(separators);
  return groups
    .filter((group) => group !== "")
    .map((group) => {
      if (!/^0x[0-9a-f]{1,2}$/i.test(group)) {
        throw unreadable(`${excerpt(group)} in the list of hex bytes is not one byte`);
      }
      return group.slice(2).padStart(2, "0");
    })
    .join("");
}
