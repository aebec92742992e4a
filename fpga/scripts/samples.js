// Valid signatures of any set, with no tree to build: each is seeded bytes, and its key holds the
// root that they lead to (RFC 8554, Algorithms 4b and 6a). A verifier does the usual work on them.
import { createHash } from "node:crypto";

/** @typedef {{ n: number, h: number, w: number }} Level */
/** @typedef {{ publicKey: Uint8Array, signature: Uint8Array, message: Uint8Array }} Signed */

/** @type {(label: string, size: number) => Buffer} */
export const seeded = (label, size) =>
  createHash("shake256", { outputLength: size }).update(label).digest();

/** @type {(value: number, size?: number) => Buffer} */
function number(value, size = 4) {
  const bytes = Buffer.alloc(size);
  bytes.writeUIntBE(value, 0, size);
  return bytes;
}

/** @type {(digest: Buffer, w: number) => number[]} */
function digitsOf(digest, w) {
  const top = 2 ** w - 1;
  const digits = Array.from(
    { length: (8 * digest.length) / w },
    (_, i) => (digest.readUInt8((i * w) >> 3) >> (8 - w - ((i * w) % 8))) & top,
  );
  const checksum = digits.reduce((sum, digit) => sum + top - digit, 0);
  const v = Math.ceil((32 - Math.clz32(top * digits.length)) / w);
  return [...digits, ...Array.from({ length: v }, (_, i) => (checksum >> (w * (v - 1 - i))) & top)];
}

/**
 * A test can give the `leaf` and the `codes`, to make a signature whose only fault is in those.
 * @param {Level & { leaf?: number, codes?: number[] }} level
 * @param {Uint8Array} message
 * @param {string} label
 * @returns {Signed}
 */
export function lmsSample({ n, h, w, leaf, codes = [] }, message, label) {
  const [lmsType = h / 5 + (n === 32 ? 4 : 9), otsType = Math.log2(w) + (n === 32 ? 1 : 5)] = codes;
  const identifier = seeded(`${label} I`, 16);
  const q = leaf ?? seeded(`${label} q`, 4).readUInt32BE() % 2 ** h;
  /** @type {(index: number, tag: number, ...rest: Uint8Array[]) => Buffer} */
  const hash = (index, tag, ...rest) =>
    createHash("sha256")
      .update(Buffer.concat([identifier, number(index), number(tag, 2), ...rest]))
      .digest()
      .subarray(0, n);

  const randomizer = seeded(`${label} C`, n);
  const chains = digitsOf(hash(q, 0x8181, randomizer, message), w).map((digit, i) => {
    const y = seeded(`${label} y ${i}`, n);
    let z = y;
    for (let j = digit; j < 2 ** w - 1; j++) z = hash(q, i, number(j, 1), z);
    return { y, z };
  });
  const path = Array.from({ length: h }, (_, i) => seeded(`${label} path ${i}`, n));

  let node = 2 ** h + q;
  let value = hash(node, 0x8282, hash(q, 0x8080, ...chains.map(({ z }) => z)));
  for (const sibling of path) {
    value = hash(node >> 1, 0x8383, ...(node % 2 ? [sibling, value] : [value, sibling]));
    node >>= 1;
  }
  const oneTime = [number(otsType), randomizer, ...chains.map(({ y }) => y)];
  return {
    publicKey: Buffer.concat([number(lmsType), number(otsType), identifier, value]),
    signature: Buffer.concat([number(q), ...oneTime, number(lmsType), ...path]),
    message,
  };
}

/**
 * @param {Parameters<typeof lmsSample>[0][]} levels the top first
 * @param {Uint8Array} message
 * @param {string} label
 * @returns {Signed}
 */
export function hssSample(levels, message, label) {
  /** @type {Uint8Array[]} */
  const parts = [];
  let signed = message;
  for (const level of [...levels].reverse()) {
    const { publicKey, signature } = lmsSample(level, signed, `${label} ${parts.length}`);
    parts.unshift(signature, ...(parts.length > 0 ? [signed] : []));
    signed = publicKey;
  }
  return {
    publicKey: Buffer.concat([number(levels.length), signed]),
    signature: Buffer.concat([number(levels.length - 1), ...parts]),
    message,
  };
}
