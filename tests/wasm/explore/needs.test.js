import fc from "fast-check";
import { expect, test } from "vitest";
import { readNeeds } from "../../../dist/esm/lab/explore/needs.js";
import { openNeeds } from "../../../dist/esm/lab/explore/presets.js";
import { bytes, count, duration, frequency } from "../../../dist/esm/lab/explore/units.js";

test.for([
  [bytes, "2500", 2500],
  [bytes, "2,500 B", 2500],
  [bytes, "1.5KiB", 1536],
  [bytes, "4 kB", 4000],
  [duration, "70ms", 0.07],
  [duration, "1.5 h", 5400],
  [frequency, "168 mhz", 168e6],
  [count, "2^20", 1048576],
  [count, "1e6", 1e6],
])("amount %# is read", ([unit, text, value]) => expect(unit.parse(text)).toBe(value));

test("a text that is no amount, or leaves its unit open, is refused with examples", () => {
  for (const text of [
    "",
    "0",
    "-1",
    "KiB",
    "1,5 KiB",
    "1e999",
    "2^9999",
    "4 KiB 2",
    "NaN",
    "5 ms",
  ]) {
    expect(() => bytes.parse(text), text).toThrow(/such as 2500 B/);
  }
  expect(() => duration.parse("100")).toThrow(/250 ms/);
  expect(() => frequency.parse("168")).toThrow(/24 MHz/);
});

test("what is written is read back unchanged", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2 ** 31 - 1 }), (n) => {
      for (const unit of [bytes, count, frequency]) expect(unit.parse(unit.write(n))).toBe(n);
      const seconds = duration.parse(`${n / 100} ms`);
      expect(duration.parse(duration.write(seconds))).toBe(seconds);
    }),
  );
});

test("a bad need is named and left as it was, and the good ones are taken", () => {
  const texts = {
    policy: "CNSA 2.0",
    level: "100",
    signatures: "2^65",
    "max-ram": "2k",
    "max-size": "none",
  };
  const { needs, complaints } = readNeeds({ ...openNeeds, size: 1 }, (flag) => texts[flag]);
  expect(needs).toEqual({ ...openNeeds, policy: "cnsa2", ram: 2048 });
  expect(complaints).toEqual([
    'signatures "2^65": it can be at most 2^64',
    'level "100": it must be one of 128, 192, 256',
  ]);
});
