// What a caller meets beyond LMS: keys that need a name, modes, and research sets.
import { createVerifier, verify } from "leafsign";
import { describe, expect, test } from "vitest";
import { SeededKey } from "../../dist/esm/lib/binding/seeded-key.js";
import { describe as describeSignature } from "../../dist/esm/lib/binding/inspect.js";
import { flipped, seeded } from "../support/bytes.js";
import { seedFor, signed } from "../support/signed.js";

const named = (algorithm, options) => ({ algorithm, ...signed(algorithm, options) });
const refusal = (code, message) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

const tiny = "SLH-DSA-SHA2-n16-h4-d2-a3-k5-w16";
const xmssmt = named("XMSSMT-SHA2_20/4_256");
const slh = named("SLH-DSA-SHA2-128f");

describe("a key that does not settle its set", () => {
  test("XMSS: both readings are named", () => {
    expect(() => verify({ ...xmssmt, algorithm: undefined })).toThrow(
      refusal("ALGORITHM_REQUIRED", /XMSS-SHA2_16_256 or XMSSMT-SHA2_20\/4_256/),
    );
    expect(verify({ ...xmssmt, algorithm: "xmssmt" })).toBe(true);
    expect(verify({ ...xmssmt, algorithm: "xmss" })).toBe(false);
    expect(() => verify({ ...xmssmt, algorithm: "XMSSMT-SHA2_20/2_256" })).toThrow(
      refusal("KEY_MISMATCH", /20\/4/),
    );
  });

  test.each([32, 48, 64])("SLH-DSA with %i bytes: its four sets are named", (size) => {
    const sets = ["SHA2-#s", "SHA2-#f", "SHAKE-#s", "SHAKE-#f"].map(
      (set) => `SLH-DSA-${set.replace("#", 4 * size)}`,
    );
    expect(() => verify({ ...slh, algorithm: undefined, publicKey: seeded("key", size) })).toThrow(
      refusal("ALGORITHM_REQUIRED", sets.join(" or ")),
    );
  });

  test("another set of the same size does not accept", () => {
    for (const algorithm of ["SLH-DSA-SHAKE-128f", "SLH-DSA-SHA2-128s", "SPHINCS+-SHA2-128f"]) {
      expect(verify({ ...slh, algorithm })).toBe(false);
    }
    expect(() => verify({ ...slh, algorithm: "SLH-DSA-SHA2-192f" })).toThrow(
      refusal("KEY_MISMATCH", /fits SLH-DSA-SHA2-128s/),
    );
    expect(() => verify({ ...slh, algorithm: "slh-dsa" })).toThrow(/full name/);
  });
});

describe("a research set is accepted only under its full name", () => {
  test.each([
    ["LMS-GIMLI-H5-W1", "lms"],
    ["HSS-KECCAK800-H5-W1", "hss"],
    ["XMSS-SHA2_5_256", "xmss"],
    ["XMSS-SHA2_2_192+SIMPLE", "xmss"],
    ["XMSSMT-SHA2_20/4_256+SIMPLE+PRE", "xmssmt"],
    ["XMSSMT-CHACHA_4/2_256", "xmssmt"],
    ["SPHINCS-256", undefined],
  ])("%s", (name, family) => {
    const input = named(name);
    expect(verify(input)).toBe(true);
    expect(describeSignature(input.publicKey, input.signature, name).set.research).toBe(true);
    for (const algorithm of [undefined, family]) {
      expect(() => verify({ ...input, algorithm })).toThrow(
        refusal("ALGORITHM_REQUIRED", /research set/),
      );
      expect(() => verify({ ...input, algorithm })).toThrow(name);
    }
  });

  test("also as the child of a standard HSS key", () => {
    const input = named("HSS-SHA256-H5-W1-GIMLI-H5-W1");
    expect(verify(input)).toBe(true);
    for (const algorithm of [undefined, "hss"]) expect(verify({ ...input, algorithm })).toBe(false);
  });

  test("a standard set has only its standard code", () => {
    const publicKey = Uint8Array.of(0xe0, 0, 20, 4, ...xmssmt.publicKey.subarray(4));
    expect(() => verify({ ...xmssmt, publicKey })).toThrow(refusal("INVALID_KEY", /type code/));
  });
});

describe("SLH-DSA's modes", () => {
  const context = seeded("context", 255);
  const modes = [
    {},
    { context },
    { context: context.subarray(1) },
    { internal: true },
    { preHash: "SHA2-256" },
    { preHash: "SHA2-512/256" },
    { preHash: "shake-128", context },
  ];

  test("each accepts its own signature and no other's", () => {
    for (const mode of modes) {
      const input = named(tiny, mode);
      expect(modes.map((other) => verify({ ...input, ...other }))).toEqual(
        modes.map((other) => other === mode),
      );
    }
  });

  test.each([
    [{ context: new Uint8Array(256) }, /longer than 255/],
    [{ context: new Uint8Array(65_536 + 1) }, /longer than 255/],
    [{ context: "text" }, /context must be/],
    [{ preHash: "MD5" }, /"MD5": unknown pre-hash.*SHA2-256/],
    [{ preHash: "" }, /unknown pre-hash/],
    [{ internal: "no" }, /true or false/],
    [{ internal: true, context }, /internal mode takes neither/],
    [{ internal: true, preHash: "SHA2-256" }, /internal mode takes neither/],
  ])("a bad one is refused by verifier and signer (%#)", (mode, cause) => {
    expect(() => verify({ ...slh, ...mode })).toThrow(refusal("INVALID_ARGUMENT", cause));
    expect(() => signed(tiny, mode)).toThrow(refusal("INVALID_ARGUMENT", cause));
    expect(verify(slh)).toBe(true);
  });

  test("other families refuse them", () => {
    for (const input of [xmssmt, named("SPHINCS+-SHA2-n16-h4-d2-a3-k5-w16")]) {
      expect(verify({ ...input, context: new Uint8Array(0), internal: false })).toBe(true);
      for (const mode of modes.slice(1))
        expect(() => verify({ ...input, ...mode })).toThrow(/SLH-DSA alone/);
    }
  });

  test("signing is hedged unless asked to be deterministic", () => {
    const key = new SeededKey(tiny, seedFor(tiny));
    const { message } = slh;
    const twice = (options) => [key.sign(message, options), key.sign(message, options)];
    const [hedged, fixed] = [twice({}), twice({ deterministic: true })];
    expect(hedged[0]).not.toEqual(hedged[1]);
    expect(fixed[0]).toEqual(fixed[1]);
    expect(
      verify({ algorithm: tiny, publicKey: key.publicKey(), message, signature: hedged[1] }),
    ).toBe(true);
  });
});

test.each([
  ["XMSSMT-SHA2_40/8_192", 2n ** 32n + 5n],
  ["XMSSMT-SHA2_60/12_192", 2n ** 53n + 1n],
  ["XMSSMT-SHA2_60/12_192", 2n ** 60n - 1n],
])("%s signs at index %s", (algorithm, index) => {
  const input = named(algorithm, { index });
  expect(verify(input)).toBe(true);
  expect(describeSignature(input.publicKey, input.signature, "xmssmt")).toMatchObject({
    set: { algorithm },
    index,
  });
});

test("verifiers of every family can be open at once, and take the message in any parts", () => {
  const context = seeded("context", 9);
  const preHashed = {
    ...named(tiny, { preHash: "SHA2-384", context }),
    preHash: "SHA2-384",
    context,
  };
  const inputs = [
    xmssmt,
    slh,
    preHashed,
    named("SPHINCS-256"),
    named("XMSS-SHA2_2_512"),
    named("SLH-DSA-SHA2-n32-h2-d2-a3-k255-w4"),
  ];
  const { message } = slh;
  for (const size of [1, 63, 128, 299]) {
    const verifiers = inputs.map((input) => createVerifier(input));
    for (let offset = 0; offset < message.length; offset += size) {
      for (const verifier of verifiers) verifier.update(message.subarray(offset, offset + size));
    }
    expect(verifiers.map((verifier) => verifier.verify())).toEqual(inputs.map(() => true));
  }
  for (const input of inputs)
    expect(verify({ ...input, message: flipped(message, 0) })).toBe(false);
});

test("the set with the longest digest fits the module's workspace", () => {
  const algorithm = "SLH-DSA-SHA2-n32-h66-d33-a24-k255-w4";
  const input = {
    algorithm,
    publicKey: seeded("key", 64),
    message: slh.message,
    preHash: "SHA3-512",
  };
  expect(verify({ ...input, signature: new Uint8Array(32 * (1 + 255 * 25 + 66 + 33 * 133)) })).toBe(
    false,
  );
});
