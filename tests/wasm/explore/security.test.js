import { expect, test } from "vitest";
import { parameterSet } from "../../../dist/esm/lib/binding/parameter-set.js";
import { candidateOf } from "../../../dist/esm/lab/explore/candidate.js";
import { draftShapes } from "../../../dist/esm/lab/explore/policy.js";
import { capacityAt, fewTimeBits, securityBits } from "../../../dist/esm/lab/explore/security.js";

// The "bitsec" column of the SPHINCS+ specification, whose shapes FIPS 205 took over.
test.for([
  ["128s", 133],
  ["128f", 128],
  ["192s", 193],
  ["192f", 194],
  ["256s", 255],
  ["256f", 255],
])("SLH-DSA %s has its published %i bits after 2^64 signatures", ([shape, bits]) => {
  const set = parameterSet(`SLH-DSA-SHA2-${shape}`);
  expect(Math.floor(fewTimeBits(set, 2 ** 64))).toBe(bits);
  expect(capacityAt(set, parseInt(shape))).toBe(2 ** 64);
});

test.for(draftShapes)(
  "the draft's %s keeps its level for 2^24 signatures, and not 2^25",
  (shape) => {
    const set = candidateOf(`SLH-DSA-SHAKE-${shape}`);
    const level = 8 * set.n;
    expect(securityBits(set, 2 ** 24)).toBe(level);
    expect(securityBits(set, 2 ** 25)).toBeLessThan(level - 1);
    expect(set.capacity[128]).toBe(2 ** 24);
  },
);

test("security only falls, to nothing, and the capacity is where it crosses the level", () => {
  for (const name of ["SPX192H15w16", "SLH-DSA-SHA2-n16-h10-d2-a18-k9-w16", "SPHINCS-256"]) {
    const set = parameterSet(name);
    const curve = Array.from({ length: 400 }, (_, i) => securityBits(set, 2 ** (i / 4)));
    expect(curve).toEqual(curve.toSorted((a, b) => b - a));
    expect(curve.at(-1)).toBeCloseTo(0);
    const most = capacityAt(set, 128);
    expect(securityBits(set, most)).toBeGreaterThanOrEqual(128);
    if (most < 2 ** 64) expect(securityBits(set, 1.02 * most)).toBeLessThan(128);
  }
});

test.for([
  ["LMS-SHA256_192-H10-W4", 192, 2 ** 10],
  ["HSS-SHA256-H10-W4-SHA256_192-H5-W4", 192, 2 ** 15],
  ["XMSS-SHAKE_16_256", 128, 2 ** 16],
  ["XMSSMT-GIMLI_20/2_256", 128, 2 ** 20],
])("%s has its weakest hash's %i bits", ([name, bits, signatures]) => {
  const set = parameterSet(name);
  expect([capacityAt(set, bits), capacityAt(set, bits + 64)]).toEqual([signatures, 0]);
});
