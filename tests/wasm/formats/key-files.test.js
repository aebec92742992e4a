// The public-key files that we write are those that `verify` takes.
import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { createAudit } from "leafsign";
import { encodePublicKey, readPublicKey, readSignature } from "leafsign/formats";
import { createVerifier, verify } from "leafsign/verify";
import { describe, expect, test } from "vitest";
import { SeededKey } from "../../../dist/esm/lib/binding/seeded-key.js";
import { flipped, seeded, toHex } from "../../support/bytes.js";
import { signed } from "../../support/signed.js";
import { failure } from "../signing/support.js";
import { certificate, der, identifier, join, oids, pem, spki, tree } from "./containers.js";
import { folderWith } from "./harness.js";

const text = (bytes) => Buffer.from(bytes).toString();
const slhName = "SLH-DSA-SHA2-128f";
const [hss, slh] = [signed(tree), signed(slhName)];

test.each(["LMS-SHA256-H5-W2", tree, "XMSS-SHA2_10_192", "XMSSMT-SHA2_20/4_256", slhName])(
  "the .pub that keygen writes for %s needs nothing else",
  (algorithm) => {
    const message = seeded("firmware", 100);
    const { leafsign, path } = folderWith({ f: message });
    leafsign(`keygen --algorithm ${algorithm} --out k`);
    leafsign("sign --key k.key f");
    const [publicKey, signature] = [readFileSync(path("k.pub")), readFileSync(path("f.sig"))];
    expect(verify({ publicKey, signature, message })).toBe(true);
    expect(verify({ publicKey, signature, message: flipped(message, 0) })).toBe(false);
    if (algorithm !== slhName) expect(createAudit({ publicKey }).add("f", signature)).toBe(0n);
  },
);

describe.each([tree, "XMSSMT-SHA2_20/4_256", "XMSSMT-SHA2_20/4_512", slhName])("%s", (name) => {
  const good = signed(name);

  test.each(["pem", "der", "hex", "base64"])("is taken as %s", (format) => {
    const file = encodePublicKey({ publicKey: good.publicKey, algorithm: name }, format);
    const names = ["pem", "der"].includes(format) || name === tree ? [name, undefined] : [name];
    const forms = format === "der" ? [file] : [file, text(file), text(file).replace(/\n/g, "\r\n")];
    for (const publicKey of forms) {
      for (const algorithm of names) {
        const call = { ...good, publicKey, algorithm };
        expect(verify(call)).toBe(true);
        expect(createVerifier(call).update(good.message).verify()).toBe(true);
        expect(verify({ ...call, signature: flipped(good.signature, -1) })).toBe(false);
      }
      expect(readPublicKey(publicKey, { algorithm: name }).publicKey).toEqual(good.publicKey);
    }
  });
});

test("keys and signatures in text need no TextEncoder or TextDecoder, which jsdom lacks", () => {
  const given = [pem("PUBLIC KEY", spki(hss.publicKey)), toHex(hss.signature), [...hss.message]];
  const input = `
    delete globalThis.TextEncoder;
    delete globalThis.TextDecoder;
    const { createAudit, verify } = await import("leafsign");
    const [text, hex, message] = ${JSON.stringify(given)};
    const signed = { signature: Buffer.from(hex, "hex"), message: Buffer.from(message) };
    for (const publicKey of [text, Buffer.from(text)]) {
      console.log(verify({ ...signed, publicKey }), createAudit({ publicKey }).add("a", hex));
    }`;
  const options = { input, cwd: import.meta.dirname, encoding: "utf8" };
  expect(execFileSync(process.execPath, ["--input-type=module"], options)).toBe(
    "true 0n\ntrue 0n\n",
  );
});

test("a name cannot overrule the file", () => {
  const xmssKey = join([0, 0, 0, 2], seeded("xmss", 64));
  for (const [publicKey, algorithm] of [
    [spki(slh.publicKey, oids.slh128f), "SLH-DSA-SHAKE-128f"],
    [spki(slh.publicKey, oids.slh128f), "SPHINCS+-SHA2-128f"],
    [spki(xmssKey, oids.xmss), "xmssmt"],
    [spki(xmssKey, oids.hss), "xmss"],
    [spki(xmssKey, oids.hss), undefined],
    [spki(hss.publicKey), "HSS-SHA256-H10-W2"],
    [spki(hss.publicKey), "lms"],
  ]) {
    expect(() => verify({ ...slh, publicKey, algorithm })).toThrow(failure("KEY_MISMATCH"));
  }
});

test("a file that ties its key to a pre-hash allows that mode alone", () => {
  const hashed = signed(slhName, { preHash: "SHA2-256" });
  const publicKey = spki(slh.publicKey, oids.hashSlh128f);
  expect(verify({ ...hashed, publicKey })).toBe(true);
  expect(verify({ ...hashed, publicKey, preHash: "sha2-256" })).toBe(true);
  expect(verify({ ...slh, publicKey })).toBe(false);
  for (const mode of [{ preHash: "SHA2-512" }, { internal: true }]) {
    expect(() => verify({ ...slh, publicKey, ...mode })).toThrow(failure("KEY_MISMATCH", /ties/));
  }
  expect(() => verify({ ...slh, publicKey, preHash: null })).toThrow(failure("INVALID_ARGUMENT"));
});

test.each([
  ["DER", spki(seeded("inner", 14), oids.slh128f)],
  ["PEM", "-----BEGIN A-----"],
  ["hex", "0123456789abcdef"],
])("a raw key that starts like %s is read as raw", (_, start) => {
  // The last 16 bytes of the seed are the first of the key.
  const key = new SeededKey(slhName, join(seeded("secret", 32), start).subarray(0, 48));
  const call = { ...slh, publicKey: key.publicKey(), signature: key.sign(slh.message) };
  expect(toHex(call.publicKey.subarray(0, 16))).toBe(toHex(join(start).subarray(0, 16)));
  expect(verify({ ...call, algorithm: slhName })).toBe(true);
  expect(() => verify(call)).toThrow(failure("ALGORITHM_REQUIRED"));
});

test("so is one that is DER or text throughout", () => {
  for (const publicKey of [spki(seeded("inner", 14), oids.slh128f), join("a".repeat(32))]) {
    expect(verify({ ...slh, publicKey, algorithm: slhName })).toBe(false);
  }
});

const keyInfo = spki(hss.publicKey);
const foreign = generateKeyPairSync("ed25519");
const withOid = (...oid) => der(0x30, der(0x30, der(6, ...oid)), der(3, [0], hss.publicKey));
const hssOid = identifier(oids.hss).subarray(4);

test.each([
  [keyInfo.subarray(0, -1), /readPublicKey/],
  [join(keyInfo, [0]), /readPublicKey/],
  [join([0x30, 0x81], keyInfo.subarray(1)), /readPublicKey/],
  [withOid([0x80], hssOid), /readPublicKey/],
  [withOid(hssOid, [0x81]), /readPublicKey/],
  [der(0x30, identifier(oids.hss, [5, 0]), der(3, [0], hss.publicKey)), /readPublicKey/],
  [der(0x30, identifier(oids.hss), der(3, [1], hss.publicKey)), /readPublicKey/],
  [der(0x30, identifier(oids.hss), der(4, [0], hss.publicKey)), /readPublicKey/],
  [pem("CERTIFICATE", certificate()), /readPublicKey/],
  [foreign.publicKey.export({ type: "spki", format: "pem" }), /readPublicKey/],
  [foreign.privateKey.export({ type: "pkcs8", format: "pem" }), /private key/],
  [pem("PUBLIC KEY", keyInfo).repeat(2), /2 PEM blocks/],
  ["release.pub", /not hex, base64/],
  [encodePublicKey({ publicKey: hss.publicKey }, "c"), /readPublicKey/],
  [text(encodePublicKey({ publicKey: hss.publicKey }, "c")), /readPublicKey/],
  [Buffer.from(`\ufeff${pem("PUBLIC KEY", keyInfo)}`, "utf16le"), /readPublicKey/],
  [toHex(hss.publicKey).slice(1), /readPublicKey/],
  [" ".repeat(2 ** 20) + toHex(hss.publicKey), /readPublicKey/],
  [Buffer.alloc(2 ** 20 + 1, "a"), /this one has 1048577/],
])("any other file is refused (%#)", (publicKey, cause) => {
  expect(() => verify({ ...hss, publicKey })).toThrow(failure("INVALID_KEY", cause));
});

test("a signature may be a string, but binary that was read as text is refused", () => {
  expect(readSignature(toHex(hss.signature))).toEqual(hss.signature);
  const refusal = failure("INVALID_ARGUMENT", /read a binary file as bytes/);
  expect(() => readSignature(text(slh.signature))).toThrow(refusal);
  for (const publicKey of [text(hss.publicKey), "", " ".repeat(32)]) {
    expect(() => readPublicKey(publicKey)).toThrow(refusal);
    expect(() => verify({ ...slh, publicKey, algorithm: slhName })).toThrow(refusal);
  }
});

test("an LMS key becomes PEM only when asked to be HSS, as its signatures then must", () => {
  const { publicKey, signature, message } = signed("LMS-SHA256-H5-W2");
  const { leafsign, path } = folderWith({ key: publicKey, sig: signature });
  for (const format of ["pem", "der"]) {
    expect(leafsign(`convert --to ${format} --out k key`)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/pass --framing hss, and convert its signatures/),
    });
  }
  const keyPem = leafsign("convert --to pem --framing hss key").stdout;
  leafsign("convert --framing hss --out hss.sig sig");
  expect(verify({ publicKey: keyPem, signature: readFileSync(path("hss.sig")), message })).toBe(
    true,
  );
});
