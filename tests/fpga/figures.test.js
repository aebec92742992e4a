// The recorded figures against the Verilog as it is, and against their budgets.
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJson } from "../../bench-data/scripts/files.js";
import { readFpga } from "../../bench-data/scripts/fpga.js";
import { areaOf } from "../../fpga/scripts/area.js";
import { cycleRecord, sets } from "../../fpga/scripts/cycles.js";
import { sourcesHash } from "../../fpga/scripts/sources.js";
import { root } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";
import { slow } from "./support.js";

const { records, report } = readFpga();
const stale = "run make bench-fpga";

function expectWithinBudget({ luts, blockRams, dsps, example }, [h20w4]) {
  expect(h20w4.algorithm).toBe("LMS-SHA256-H20-W4");
  expect(h20w4.cycles.mean).toBeLessThanOrEqual(50_000);
  expect(luts).toBeLessThanOrEqual(2400);
  expect([blockRams, dsps]).toEqual([0, 0]);
  expect(example.megahertz).toBeGreaterThanOrEqual(12);
}

test("the recorded figures are of this Verilog", () => {
  expect(report.sources, stale).toBe(sourcesHash());
  expect(cycleRecord(Object.entries(sets)[0]), stale).toEqual(records[0]);
});

test.each(["rtl/sha256.v", "example/icebreaker.v"])("a change to %s would show", (file) => {
  const copy = scratchFolder();
  cpSync(join(root, "fpga"), join(copy, "fpga"), { recursive: true });
  expect(sourcesHash(copy)).toBe(sourcesHash());
  appendFileSync(join(copy, "fpga", file), "\n");
  expect(sourcesHash(copy)).not.toBe(sourcesHash());
});

test("they are within the budgets", () => expectWithinBudget(report, records));

test.runIf(slow)("so are those of make fpga, which the same tools repeat", () => {
  const { records: rerun, ...built } = readJson(join(root, "build/fpga/report.json"));
  expectWithinBudget(built, rerun);
  expect(rerun, stale).toEqual(records);
  if (built.tools.yosys === report.tools.yosys) expect(built.lutsAs, stale).toEqual(report.lutsAs);
});

test("every cell that occupies LUTs counts, and an unknown one is an error", () => {
  const cell = (type, connections = {}) => ({ type, connections });
  const cells = [
    cell("LUT6", { O: [2] }),
    cell("INV", { O: [3] }),
    cell("CARRY4", { S: [2, 3, 4, "0"] }),
    ...["SRL16E", "RAM32M16", "RAM64X1D", "FDSE", "RAMB18E2", "DSP48E2"].map((type) => cell(type)),
  ];
  expect(areaOf(cells)).toEqual({
    luts: 14,
    flipFlops: 1,
    blockRams: 1,
    dsps: 1,
    lutsAs: { logic: 1, inverters: 1, memory: 10, shiftRegisters: 1, routeThroughs: 1 },
  });
  expect(() => areaOf([cell("sha256")])).toThrow(/not known/);
});
