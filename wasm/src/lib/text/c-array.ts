import { toHex } from "../util/bytes.js";
import { excerpt, unreadable } from "../util/refusal.js";

export function withoutComments(source: string): string {
  return source.replace(/\/\*[^]*?(?:\*\/|$)|\/\/.*/g, " ");
}

function byteOf(literal: string): number {
  const digits = /^(0x[0-9a-f]+|0[0-7]*|[1-9]\d*)u?$/i.exec(literal)?.[1] ?? "none";
  const value = /^0\d/.test(digits) ? parseInt(digits, 8) : Number(digits);
  if (!(value <= 0xff)) throw unreadable(`${excerpt(literal)} in the array is not a byte`);
  return value;
}

/** The one array in C source that has no comments, or `undefined` if there is none. */
export function fromCArray(source: string): Uint8Array | undefined {
  const arrays = [...source.matchAll(/(?:=|^)\s*\{([^{}]*)\}/g)];
  const [array] = arrays;
  if (!array) return undefined;
  if (arrays.length > 1) throw unreadable(`it has ${arrays.length} arrays: keep only one`);
  const literals = (array[1] ?? "").split(",").map((literal) => literal.trim());
  if (literals.at(-1) === "") literals.pop();
  const bytes = Uint8Array.from(literals, byteOf);

  // C fills a short array with zeros, and xxd -i states the length after it.
  const before = source.slice(Math.max(0, array.index - 40), array.index);
  const after = source.slice(array.index + array[0].length);
  const stated = (/\[\s*(\d+)\s*\]\s*$/.exec(before) ?? /_len\s*=\s*(\d+)\s*;/i.exec(after))?.[1];
  if (stated !== undefined && Number(stated) !== bytes.length) {
    throw unreadable(`the array is declared with ${Number(stated)} bytes, but has ${bytes.length}`);
  }
  return bytes;
}

export function toCArray(bytes: Uint8Array, name: string, comment?: string): string {
  if (!/^[A-Za-z_]\w*$/.test(name)) throw unreadable(`${excerpt(name)} is not a name in C`);
  const rows = toHex(bytes).match(/.{1,24}/g) ?? [];
  return [
    ...(comment === undefined ? [] : [`/* ${comment} */`]),
    `const unsigned char ${name}[${bytes.length}] = {`,
    ...rows.map((row) => `   ${row.replace(/../g, " 0x$&,")}`),
    "};",
    "",
  ].join("\n");
}
