// What people type: numbers and needs on the command line, and the address of Explore.
import { InvalidArgumentError } from "commander";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as numbers from "../../../dist/esm/cli/common/numbers.js";
import { fields } from "../../../dist/esm/lab/explore/needs.js";
import { presets } from "../../../dist/esm/lab/explore/presets.js";
import { forAll, unlessRefused } from "./check.js";
import { damagedText } from "./damage.js";
import { importFromDashboard } from "./dashboard.js";

const { firstState, readAddress, writeAddress } = await importFromDashboard(
  "explore/state/address.ts",
);

test.each([
  ["a count", numbers.parseCount, 1n, 2n ** 400n],
  ["a version", numbers.parseWord, 0n, 2n ** 32n - 1n],
  ["an address", numbers.parseAddress, 0n, 2n ** 32n - 1n],
  ["a port", numbers.wholeNumber(0, 65535), 0n, 65535n],
])("%s is refused, or is exactly what was typed", (_, parse, least, most) =>
  forAll(200, damagedText("65535", "4294967295", "0x08020000", "9007199254740993"), (text) => {
    let value;
    try {
      value = BigInt(parse(text));
    } catch (error) {
      return expect(error).toBeInstanceOf(InvalidArgumentError);
    }
    expect([value, value >= least && value <= most]).toEqual([BigInt(text), true]);
  }),
);

const units = ["", "B", "k", "KiB", "MB", "GiB", "us", "ms", "s", "min", "h", "years", "MHz", "M"];
const amount = fc
  .tuple(
    fc.oneof(
      fc.stringMatching(/^\d{1,7}(\.\d{1,4})?$/),
      fc.stringMatching(/^\d{1,20}(\.\d{1,20})?(e-?\d{1,3})?$/),
      fc.stringMatching(/^2\^\d{1,4}$/),
    ),
    fc.constantFrom(...units),
  )
  .map((parts) => parts.join(" "));
const typed = fc.oneof(amount, damagedText("4 KiB", "1,000", "250 ms", "2^20", "CNSA 2.0", "192"));
const parse = (name, text) => unlessRefused(["INVALID_ARGUMENT"], () => fields[name].parse(text));

test("a need is refused, or is written as text that reads back the same", () =>
  forAll(1500, fc.constantFrom(...Object.keys(fields)), typed, async (name, text) => {
    const value = await parse(name, text);
    if (value === undefined) return;
    const again = fields[name].parse(fields[name].write(value));
    if (typeof value === "string") expect(again).toBe(value);
    // Units are converted to 15 digits.
    else expect(again / value).toBeCloseTo(1, 13);
  }));

const state = fc.record({
  needs: fc.constantFrom(...Object.values(presets).map(({ needs }) => needs)),
  x: fc.constantFrom("size", "ram"),
  y: fc.constantFrom("boot", "capacity"),
  selected: fc.option(fc.string({ unit: "grapheme", minLength: 1 }), { nil: undefined }),
  pins: fc.uniqueArray(fc.string({ minLength: 1 }), { maxLength: 8 }),
});

test("an address reads back, whatever the page showed before", () =>
  forAll(100, state, state, (written, before) => {
    expect(readAddress(writeAddress(written), before)).toEqual({ state: written, complaints: [] });
  }));

test("a damaged address gives a state whose own address draws no complaint", () => {
  const address = writeAddress({ ...firstState, selected: "SPHINCS+-SHA2-128s", pins: ["a", "b"] });
  return forAll(400, damagedText(address), (text) => {
    const { state } = readAddress(text, firstState);
    expect(readAddress(writeAddress(state), firstState).complaints).toEqual([]);
  });
});
