import { verify } from "leafsign";
import { expect, test } from "vitest";
import { setOfKey } from "../../dist/esm/lib/binding/inspect.js";
import { parameterSet } from "../../dist/esm/lib/binding/parameter-set.js";
import { signed } from "../support/signed.js";

const canonical = (name) => parameterSet(name).algorithm;

test("every LMS name stands for itself, in any case", () => {
  for (const hash of ["SHA256", "SHA256_192", "SHAKE256", "SHAKE256_192"]) {
    for (const h of [5, 10, 15, 20, 25]) {
      for (const w of [1, 2, 4, 8]) {
        const name = `LMS-${hash}-H${h}-W${w}`;
        expect(canonical(name.toLowerCase())).toBe(name);
      }
    }
  }
});

const functions = [
  "SHA2_#_256",
  "SHA2_#_512",
  "SHAKE_#_256",
  "SHAKE_#_512",
  "SHA2_#_192",
  "SHAKE256_#_256",
  "SHAKE256_#_192",
];

test.each([
  ["XMSS", ["10", "16", "20"]],
  ["XMSSMT", ["20/2", "20/4", "40/2", "40/4", "40/8", "60/3", "60/6", "60/12"]],
])("every %s code has its name, and there are no more", (family, shapes) => {
  const names = functions.flatMap((name) =>
    shapes.map((shape) => `${family}-${name.replace("#", shape)}`),
  );
  const keyWith = (code, bits) => Uint8Array.of(0, 0, 0, code, ...new Uint8Array(bits / 4));
  names.forEach((name, i) => {
    expect(parameterSet(name.toLowerCase())).toMatchObject({ algorithm: name, research: false });
    expect(setOfKey(keyWith(i + 1, name.slice(-3)), family).algorithm).toBe(name);
  });
  const read = (code) => () => setOfKey(keyWith(code, 256), family);
  expect(read(0)).toThrow(/type code/);
  expect(read(57)).toThrow(/type code/);
  // The codes after the last of XMSS are still those of XMSS^MT.
  if (family === "XMSS") expect(read(22)).toThrow(/not for that algorithm/);
});

const longest = `HSS${"-SHAKE256_192-H25-W8-SHA256_192-H25-W8".repeat(4)}`;

test.each([
  ["hss-sha256-h10-w4-h5-w8", "HSS-SHA256-H10-W4-H5-W8"],
  ["HSS-SHA256-H10-W4-SHA256-H5-W8", "HSS-SHA256-H10-W4-H5-W8"],
  [longest, longest],
  ["LMS_SHAKE_M24_H10/LMOTS_SHAKE_N24_W2", "LMS-SHAKE256_192-H10-W2"],
  [
    "LMS_SHA256_M32_H10/LMOTS_SHA256_N32_W4, LMS_SHA256_M32_H5/LMOTS_SHA256_N32_W8",
    "HSS-SHA256-H10-W4-H5-W8",
  ],
  ["LMS256H15W4", "LMS-SHA256-H15-W4"],
  ["HSS256L2W8", "HSS-SHA256-H20-W8-H15-W8"],
  ["HSS256L3oW4", "HSS-SHA256-H15-W4-H10-W4-H10-W4"],
  ["L3_H5_W4", "HSS-SHA256-H5-W4-H5-W4-H5-W4"],
  ["hss-keccak800r12-h5-w4-h5-w4", "HSS-KECCAK800R12-H5-W4-H5-W4"],
  ["xmssmt-gimli_10/2_256+simple+pre", "XMSSMT-GIMLI_10/2_256+SIMPLE+PRE"],
  ["XMSS-SHA2_10_256+ROBUST", "XMSS-SHA2_10_256"],
  ["slh-dsa-shake-192F", "SLH-DSA-SHAKE-192f"],
  ["id-slh-dsa-sha2-128s", "SLH-DSA-SHA2-128s"],
  ["SLH-DSA-SHA2-n16-h63-d7-a12-k14-w16", "SLH-DSA-SHA2-128s"],
  ["slh-dsa-sha2-N32-H21-D1-A25-K12-W4", "SLH-DSA-SHA2-n32-h21-d1-a25-k12-w4"],
  ["sphincs-shake-256s-simple", "SPHINCS+-SHAKE-256s"],
  ["SPX192H15w16", "SPHINCS+-SHA2-n24-h15-d3-a13-k18-w16"],
  ["SPX256H35w256", "SPHINCS+-SHA2-n32-h35-d5-a15-k21-w256"],
  ["sphincs-256", "SPHINCS-256"],
])("%s is %s", (name, expected) => {
  expect(canonical(name)).toBe(expected);
});

test.each([
  ["LMS-MD5-H10-W4", /unknown hash/],
  ["LMS-SHA2567-H10-W4", /unknown hash/],
  ["LMS-SHA256", /tree height/],
  ["LMS-SHA256-H11-W4", /tree height/],
  ["LMS-SHA256-H261-W4", /tree height/],
  ["LMS-SHA256-H4294967301-W4", /tree height/],
  ["LMS-SHA256-H10", /Winternitz/],
  ["LMS-SHA256-H10-W16", /Winternitz/],
  ["LMS_SHA256_M32_H10/LMOTS_SHAKE_N32_W4", /Winternitz/],
  ["LMS-SHA256-H5-W4-H5-W4", /number of levels/],
  [`HSS-SHA256${"-H5-W4".repeat(9)}`, /number of levels/],
  ["L0_H5_W4", /number of levels/],
  ["L4000000000_H5_W4", /number of levels/],
  ["LMS-SHA256-H10-W4x", /unknown algorithm/],
  ["hss", /family word/],
  ["xmssmt", /family word/],
  ["SLH-DSA", /family word/],
  ["LMS-CHACHA-H5-W4", /unknown hash/],
  ["XMSS-SHA2_10_384", /unknown hash or length/],
  ["XMSS-GIMLI_10_192", /unknown hash or length/],
  ["XMSS-SHA2_20/2_256", /impossible shape/],
  ["XMSSMT-SHA2_20_256", /impossible shape/],
  ["XMSSMT-SHA2_20/3_256", /impossible shape/],
  ["XMSSMT-SHA2_20/0_256", /impossible shape/],
  ["XMSSMT-SHA2_80/4_256", /impossible shape/],
  ["XMSS-SHA2_266_256", /impossible shape/],
  ["XMSS-SHA2_10_256+PRE", /unknown form/],
  ["XMSS-CHACHA_10_256+SIMPLE", /unknown form/],
  ["SLH-DSA-SHA256-128s", /SHA2 or SHAKE/],
  ["SLH-DSA-SHA2-128x", /all six parameters/],
  ["SLH-DSA-SHA2-128s-simple", /all six parameters/],
  ["SPHINCS+-SHA2-128s-robust", /all six parameters/],
  ["SLH-DSA-SHA2-n20-h22-d1-a24-k6-w4", /n must be/],
  ["SLH-DSA-SHA2-n16-h22-d3-a24-k6-w4", /d must divide h/],
  ["SLH-DSA-SHA2-n16-h22-d0-a24-k6-w4", /d must divide h/],
  ["SLH-DSA-SHA2-n16-h70-d14-a24-k6-w4", /at most 64/],
  ["SLH-DSA-SHA2-n16-h22-d1-a30-k6-w4", /FORS/],
  ["SLH-DSA-SHA2-n16-h22-d1-a8-k0-w4", /FORS/],
  ["SLH-DSA-SHA2-n16-h22-d1-a24-k6-w2", /power of two/],
  ["SLH-DSA-SHA2-n16-h22-d1-a24-k6-w24", /power of two/],
  ["SPX192H16w16", /unknown algorithm/],
])("%s is refused", (name, cause) => {
  expect(() => canonical(name)).toThrow(cause);
});

test("our names pin the framing, and IANA's and the papers' leave it to the key", () => {
  const [bare, framed] = ["LMS", "HSS"].map((family) => signed(`${family}-SHA256-H5-W4`));
  for (const algorithm of ["LMS256H5W4", "LMS_SHA256_M32_H5/LMOTS_SHA256_N32_W4"]) {
    expect(verify({ ...bare, algorithm }) && verify({ ...framed, algorithm })).toBe(true);
  }
  expect(() => verify({ ...framed, algorithm: "LMS-SHA256-H5-W4" })).toThrow(/HSS-SHA256-H5-W4/);
  expect(() => verify({ ...bare, algorithm: "HSS-SHA256-H5-W4" })).toThrow(/LMS-SHA256-H5-W4/);
  const twoLevels = signed("HSS-SHA256-H5-W4-H5-W4");
  expect(() => verify({ ...twoLevels, algorithm: "LMS256H5W4" })).toThrow(/not for that/);
});
