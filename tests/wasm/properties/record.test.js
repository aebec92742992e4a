// The record of a machine, against a plain set of the numbers that it has given out.
import fc from "fast-check";
import { expect, test } from "vitest";
import { withClaim, withRange } from "../../../dist/esm/lib/stores/file/record.js";
import { forAll } from "./check.js";

const whole = { id: new Uint8Array(16), first: 0n, next: 0n, end: 24n };
const numbersIn = (from, to) =>
  Array.from({ length: Number(to - from) }, (_, i) => from + BigInt(i));

test("no number is claimed twice, and an unclaimed one is never refused, in any order", () => {
  const size = fc.bigInt(1n, 3n);
  const steps = fc.array(fc.record({ size, isSplit: fc.boolean() }), { maxLength: 7 });
  const order = fc.array(fc.record({ pick: fc.nat(), entersFirst: fc.boolean() }), {
    size: "medium",
  });
  return forAll(300, steps, order, (taken, picks) => {
    let before = whole;
    const claims = taken.map(({ size, isSplit }) => {
      const after = {
        ...before,
        ...(isSplit ? { end: before.end - size } : { next: before.next + size }),
      };
      const claim = { before, after, path: "key" };
      before = after;
      return claim;
    });
    let record = withRange([], whole, "key");
    const given = new Set();
    for (const { pick, entersFirst } of claims.length > 0 ? picks : []) {
      const claim = claims[pick % claims.length];
      if (entersFirst) record = withRange(record, claim.before, "key");
      const numbers = [
        ...numbersIn(claim.before.next, claim.after.next),
        ...numbersIn(claim.after.end, claim.before.end),
      ];
      const claimed = withClaim(record, claim);
      expect(claimed !== undefined).toBe(!numbers.some((number) => given.has(number)));
      record = claimed ?? record;
      for (const number of numbers) given.add(number);
    }
  });
});

test("the numbers that killed signers lose do not pile up", () => {
  let record = withRange([], { ...whole, end: 4000n }, "key");
  for (let next = 1n; next < 2000n; next += 2n) {
    const before = { ...whole, next, end: 4000n };
    record = withClaim(record, { before, after: { ...before, next: next + 1n }, path: "key" });
  }
  expect([record[0].next, record[0].pending.length]).toEqual([2000n, 256]);
});
