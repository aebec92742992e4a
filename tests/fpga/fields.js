// Where each field of a key and a signature lies (RFC 8554, sections 5.3, 5.4, 6.1 and 6.2).

const chains = { 32: [265, 133, 67, 34], 24: [200, 101, 51, 26] };

/** `part` is "publicKey" or "signature". Each of y and path is many fields. */
export function fieldsOf({ publicKey, signature }) {
  const parts = { publicKey: Buffer.from(publicKey), signature: Buffer.from(signature) };
  const ends = { publicKey: 0, signature: 0 };
  const fields = [];

  function take(part, name, size) {
    fields.push({ part, name, offset: ends[part], size });
    ends[part] += size;
    return parts[part].readUInt32BE(ends[part] - size);
  }

  function takeKey(part, level) {
    const height = take(part, `key ${level} LMS type`, 4) - 5;
    const width = take(part, `key ${level} LM-OTS type`, 4) - 1;
    const n = height < 5 ? 32 : 24;
    take(part, `key ${level} I`, 16);
    take(part, `key ${level} root`, n);
    return { n, h: 5 + 5 * (height % 5), p: chains[n][width % 4] };
  }

  const hss = publicKey.length % 8 === 4;
  const levels = hss ? take("publicKey", "L", 4) : 1;
  if (hss) take("signature", "Nspk", 4);
  for (let level = 0; level < levels; level++) {
    const { n, h, p } = takeKey(level === 0 ? "publicKey" : "signature", level);
    take("signature", `${level} q`, 4);
    take("signature", `${level} LM-OTS type`, 4);
    take("signature", `${level} C`, n);
    for (let i = 0; i < p; i++) take("signature", `${level} y[${i}]`, n);
    take("signature", `${level} LMS type`, 4);
    for (let i = 0; i < h; i++) take("signature", `${level} path[${i}]`, n);
  }
  if (ends.signature !== signature.length) throw new Error("the fields do not fill the signature");
  return fields;
}
