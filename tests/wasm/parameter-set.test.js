import { expect, test } from "vitest";
import { Engine } from "../../dist/esm/lib/binding/engine.js";
import { describe, keyCandidates, setOfKey } from "../../dist/esm/lib/binding/inspect.js";
import { parameterSet } from "../../dist/esm/lib/binding/parameter-set.js";
import { signed } from "../support/signed.js";

// From RFC 8554 and RFC 9858, RFC 8391, Table 2 of FIPS 205, and Table 1 of the SPHINCS paper.
test.each([
  {
    algorithm: "HSS-SHA256-H10-W4-SHAKE256_192-H5-W8",
    family: "HSS",
    levels: [
      { hash: "SHA256", n: 32, h: 10, w: 4, chains: 67 },
      { hash: "SHAKE256", n: 24, h: 5, w: 8, chains: 26 },
    ],
    stateful: true,
    approved: false,
    research: false,
    totalHeight: 15,
    publicKeyBytes: 60,
  },
  {
    algorithm: "XMSSMT-SHA2_20/2_512",
    family: "XMSSMT",
    levels: Array(2).fill({ hash: "SHA512", n: 64, h: 10, w: 4, chains: 131 }),
    form: "robust",
    fewTime: undefined,
    approved: false,
  },
  { algorithm: "XMSS-GIMLI_10_256+SIMPLE+PRE", hash: "GIMLI", form: "simple-pre", research: true },
  {
    algorithm: "SLH-DSA-SHAKE-128s",
    family: "SLH-DSA",
    levels: Array(7).fill({ hash: "SHAKE256", n: 16, h: 9, w: 4, chains: 35 }),
    fewTime: { height: 12, opened: 14, bytes: 2912 },
    stateful: false,
    approved: true,
    signatureBytes: 7856,
    randomBytes: 16,
  },
  {
    algorithm: "SPHINCS-256",
    levels: Array(12).fill({ hash: "CHACHA", n: 32, h: 5, w: 4, chains: 67 }),
    fewTime: { height: 16, opened: 32 },
    signatureBytes: 41000,
  },
])("both modules give the parameters of $algorithm", (expected) => {
  const set = parameterSet(expected.algorithm);
  expect(set).toMatchObject({ ...expected, complete: true });
  expect(new Engine(expected.algorithm).set).toEqual(set);
});

test("an HSS key leaves its lower levels unknown, and a signature fills them in", () => {
  const algorithm = "HSS-SHA256-H5-W4-H5-W2-H5-W1";
  const { publicKey, signature } = signed(algorithm);
  const set = setOfKey(publicKey);
  expect(set).toMatchObject({
    algorithm: "HSS-SHA256-H5-W4-H?-W?-H?-W?",
    complete: false,
    levels: [{ h: 5, w: 4 }],
    unknownLevels: 2,
    publicKeyBytes: 60,
  });
  expect(set).not.toHaveProperty("signatureBytes");
  expect(keyCandidates(publicKey)).toEqual([set]);
  expect(describe(publicKey, signature).set).toEqual(parameterSet(algorithm));
  // The top level takes 2,352 bytes, and the codes of the second follow it.
  expect(describe(publicKey, signature.subarray(0, 2400))).toMatchObject({
    fits: false,
    set: { levels: [{ w: 4 }, { w: 2 }], unknownLevels: 1 },
  });
});

test("a raw SLH-DSA key fits each standard set of its length", () => {
  const sets = keyCandidates(new Uint8Array(48).fill(7));
  expect(sets.map(({ hash, n, levels }) => [hash, n, levels.length])).toEqual([
    ["SHA256", 24, 7],
    ["SHA256", 24, 22],
    ["SHAKE256", 24, 7],
    ["SHAKE256", 24, 22],
  ]);
});
