// The simulator as a command, resets and stalls, and the core's parameters.
import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hssSample, lmsSample } from "../../fpga/scripts/samples.js";
import { simulate } from "../../fpga/scripts/simulator.js";
import { flipped, seeded } from "../support/bytes.js";
import { root } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";
import { everySet, quickSet, slow, verdicts } from "./support.js";

const message = seeded("message", 200);
const sample = hssSample([quickSet, quickSet], message, "sample");
const forgery = { ...sample, message: flipped(message, 0) };

function run(...words) {
  const cwd = scratchFolder();
  const files = { ...sample, other: forgery.message, empty: "" };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(cwd, name), bytes);
  return spawnSync(join(root, "build/fpga/simulate"), words, { cwd, encoding: "utf8" });
}

test.each([
  ["publicKey signature message", 0, "accept"],
  ["publicKey signature other", 1, "reject"],
  ["publicKey empty message", 1, "reject"],
  ["publicKey signature other publicKey signature message", 1, "accept"],
])("simulate %s exits with %i, and ends with the cycles", (words, expected, verdict) => {
  const { status, stdout, stderr } = run(...words.split(" "));
  expect([status, stderr]).toEqual([expected, ""]);
  expect(stdout).toMatch(new RegExp(`^${verdict}\ncycles=[1-9]\\d*\n$`, "m"));
});

test.each([
  ["publicKey signature", /usage/],
  ["--fast 1 publicKey signature message", /usage/],
  ["--stalls x publicKey signature message", /not a number/],
  ["missing signature message", /cannot read missing/],
  ["publicKey . message", /cannot read \./],
  ["publicKey empty missing", /cannot read missing/],
  ["publicKey empty .", /cannot read \./],
])("simulate %s is a failure, and no verdict", (words, reason) => {
  const { status, stdout, stderr } = run(...words.split(" "));
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(reason);
});

test("stalls cost cycles, and change no verdict", () => {
  const [{ cycles }] = simulate([sample]);
  for (let seed = 1; seed <= (slow ? 200 : 5); seed++) {
    const [good, bad] = simulate([sample, forgery], ["--stalls", String(seed)]);
    expect([good.accepted, bad.accepted]).toEqual([true, false]);
    expect(good.cycles).toBeGreaterThan(cycles + 1000);
  }
});

test("a reset midway leaves no verdict, and nothing that disturbs the next run", () => {
  const [{ cycles }] = simulate([sample]);
  // A prime stride lands on every round of a compression in turn.
  for (let cycle = cycles - 1; cycle > 0; cycle -= slow ? 31 : 1999) {
    expect(simulate([sample], ["--reset-at", String(cycle)]), `at ${cycle}`).toEqual([
      { accepted: true, cycles, wasReset: true },
    ]);
  }
});

test.runIf(slow)("cut down to one set, it accepts that set alone", () => {
  const oneSet = (cases) => verdicts(cases, [], join(root, "build/test/fpga-one-set"));
  const set = { n: 32, h: 20, w: 4 };
  expect(oneSet(everySet.map((each) => lmsSample(each, message, "set")))).toEqual(
    everySet.map(({ n, h, w }) => n === set.n && h === set.h && w === set.w),
  );
  const [one, two] = [[set], [set, set]].map((levels) => hssSample(levels, message, "levels"));
  expect(oneSet([one, two, { ...one, message: forgery.message }])).toEqual([true, false, false]);
});

test.each(["LEVELS=9", "N=16", "H=7", "W=3"])("%s does not build", (setting) => {
  const cwd = join(root, "fpga/rtl");
  const words = ["--lint-only", "--top-module", "lms_verifier", `-G${setting}`];
  const { status, stderr } = spawnSync("verilator", [...words, ...readdirSync(cwd)], { cwd });
  expect(status).not.toBe(0);
  expect(String(stderr)).toContain("is_out_of_range");
});
