// The ways in which people write bytes down.
import { toHex } from "../../support/bytes.js";

const pairs = (bytes) => toHex(bytes).match(/../g);
const base64 = (bytes) => Buffer.from(bytes).toString("base64");
export const list = (bytes) => pairs(bytes).map((pair) => `0x${pair}`);

/** No reader takes these, and each must name the cause. */
export const unmarked = {
  "UTF-16 with no mark": (bytes) => Buffer.from(toHex(bytes), "utf16le"),
  "big-endian UTF-16 with no mark": (bytes) => Buffer.from(base64(bytes), "utf16le").swap16(),
};

export const spellings = {
  raw: (bytes) => bytes,
  hex: toHex,
  "upper-case hex after 0x": (bytes) => `0x${toHex(bytes).toUpperCase()}\n`,
  "hex with spaces": (bytes) => pairs(bytes).join(" "),
  "hex with dashes": (bytes) => pairs(bytes).join("-"),
  "hex as OpenSSL prints it": (bytes) => pairs(bytes).join(":").replace(/.{45}/g, "    $&\n"),
  "hex wrapped inside a byte": (bytes) => toHex(bytes).replace(/.{25}/g, "$&\r\n"),
  "hex after a byte order mark": (bytes) => `\ufeff${toHex(bytes)}\r\n`,
  "hex in quotes": (bytes) => `"${toHex(bytes)}"`,
  "hex escapes": (bytes) => toHex(bytes).replace(/../g, "\\x$&"),
  "UTF-16": (bytes) => Buffer.from(`\ufeff${toHex(bytes)}\r\n`, "utf16le"),
  "UTF-16, big-endian": (bytes) => Buffer.from(`\ufeff${base64(bytes)}`, "utf16le").swap16(),
  base64,
  "wrapped base64": (bytes) => base64(bytes).replace(/.{20}/g, "$&\r\n"),
  base64url: (bytes) => Buffer.from(bytes).toString("base64url"),
  "xxd -i of a file": (bytes) =>
    `unsigned char k_1[] = {\n  ${list(bytes).join(", ")}\n};\nunsigned int k_1_len = ${bytes.length};\n`,
  "xxd -i of a pipe": (bytes) => `  ${list(bytes).join(", ")}\n`,
  "a C header": (bytes) =>
    `// clé = {0x01}\n#include <stdint.h>\nextern "C" {\nconst uint8_t key[${bytes.length}] =\n{ /* 0xff, */ ${list(bytes).join("U, // 7,\n")},\n};\n}`,
  "decimal and octal C": (bytes) =>
    `char k[] = {${Array.from(bytes, (byte, i) => (i % 2 ? byte : `0${byte.toString(8)}`))}};`,
};
