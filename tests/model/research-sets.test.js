// No other implementation has the research sets, so the core is compared with the model in this
// folder. The model follows the standards and docs/reference/research-sets.md, and must never
// borrow from the core: a shared mistake would pass.
import { verify } from "leafsign";
import { describe, expect, test } from "vitest";
import { SeededKey } from "../../dist/esm/lib/binding/seeded-key.js";
import { flipped, seeded, toHex } from "../support/bytes.js";
import { lms } from "./lms.js";
import { slh } from "./slh.js";
import { xmssSet } from "./xmss-sets.js";
import { xmss } from "./xmss.js";

function expectAgreement(model, algorithm, seedBytes, options) {
  const seed = seeded(algorithm, seedBytes);
  const message = seeded(`message for ${algorithm}`, 150);
  const { publicKey, signature } = model({ algorithm, seed, message, ...options });

  const key = new SeededKey(algorithm, seed);
  expect(toHex(key.publicKey())).toBe(toHex(publicKey));
  expect(toHex(key.sign(message, options))).toBe(toHex(signature));

  const input = { algorithm, publicKey, message, signature, context: options.context };
  expect(verify(input)).toBe(true);
  expect(verify({ ...input, message: flipped(message, -1) })).toBe(false);
}

describe("LMS and HSS", () => {
  test.each([
    ...["GIMLI", "KECCAK800", "KECCAK800R12"].flatMap((hash) => [
      [`LMS-${hash}-H5-W4`, 22n],
      [`HSS-${hash}-H5-W1-H5-W2`, 0b01101_11111n],
    ]),
    ...(process.env.LEAFSIGN_SLOW ? [["LMS-KECCAK800R12-H5-W8", 31n]] : []),
    ["HSS-GIMLI-H5-W1", 0n],
    ["HSS-KECCAK800R12-H5-W1-SHA256-H5-W2-GIMLI-H5-W1", 0b00011_10100_01001n],
  ])("%s at index %s", (algorithm, index) => expectAgreement(lms, algorithm, 48, { index }));
});

describe("XMSS and XMSS^MT", () => {
  const functions = [
    ...["SHA2_*_256", "SHA2_*_512", "SHA2_*_192", "SHAKE_*_256", "SHAKE_*_512"],
    ...["SHAKE256_*_256", "SHAKE256_*_192", "GIMLI_*_256"],
    ...["KECCAK800_*_256", "KECCAK800R12_*_256"],
  ];
  const variants = [
    ...functions.flatMap((name) => [name, `${name}+SIMPLE`, `${name}+SIMPLE+PRE`]),
    "CHACHA_*_256",
  ];

  test.each([
    ...variants.flatMap((variant) => [
      [`XMSS-${variant.replace("*", "2")}`, 1n],
      [`XMSSMT-${variant.replace("*", "4/2")}`, 0b11_10n],
    ]),
    ["XMSS-SHA2_5_256", 31n],
    ["XMSSMT-SHA2_10/2_256+SIMPLE+PRE", 0b10110_01101n],
    // A standard shape keeps its standard code only in the standard form.
    ["XMSSMT-SHA2_20/4_192+SIMPLE", 0xabcden],
    // Tree numbers above 2^32 reach the upper half of ChaCha's packed address.
    ["XMSSMT-CHACHA_36/18_256", 0xe_1234_5678n],
  ])("%s at index %s", (algorithm, index) =>
    expectAgreement(xmss, algorithm, 3 * xmssSet(algorithm).n, { index }),
  );
});

describe.each(["SLH-DSA-SHA2", "SLH-DSA-SHAKE", "SPHINCS+-SHA2", "SPHINCS+-SHAKE"])(
  "%s",
  (family) => {
    function expectShape(shape, options) {
      const n = Number(/^n(\d+)/.exec(shape)[1]);
      expectAgreement(slh, `${family}-${shape}`, 3 * n, options(n));
    }
    const deterministic = () => ({ deterministic: true });
    const hedged = (n) => ({
      random: seeded("random", n),
      ...(family.startsWith("SLH-DSA") && { context: seeded("context", 9) }),
    });

    // The number of digits, the filling of the last one and the checksum depend on n and w.
    test.each(
      [16, 24, 32].flatMap((n) =>
        [4, 8, 16, 32, 64, 128, 256].map((w) => `n${n}-h2-d1-a3-k5-w${w}`),
      ),
    )("%s, deterministic", (shape) => expectShape(shape, deterministic));

    test.each([
      // The three shapes of the SP 800-230 draft, with lower trees.
      "n16-h4-d1-a6-k6-w4",
      "n24-h3-d1-a7-k9-w8",
      "n32-h3-d1-a7-k12-w4",
      // Tree numbers of exactly one byte, and of more than 32 bits.
      "n24-h12-d3-a5-k18-w4",
      "n16-h36-d18-a9-k3-w4",
      // A digest that needs a second block of MGF1.
      "n32-h4-d2-a4-k130-w16",
    ])("%s, hedged", (shape) => expectShape(shape, hedged));
  },
);
