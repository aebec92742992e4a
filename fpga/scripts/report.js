// Prints build/fpga/report.json, from what Yosys and nextpnr left and from the simulator.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { areaOf } from "./area.js";
import { cycleRecord, sets } from "./cycles.js";
import { root, sourcesHash } from "./sources.js";

/** @param {string} name */
const built = (name) => JSON.parse(readFileSync(join(root, "build/fpga", name), "utf8"));

/** @param {string} name */
const area = (name) => areaOf(Object.values(built(`xcu-${name}.json`).modules.lms_verifier.cells));

/** @param {string} program */
function versionOf(program) {
  const { stdout, stderr } = spawnSync(program, [program === "yosys" ? "-V" : "--version"]);
  return /\d+\.\d+/.exec(`${stdout}${stderr}`)?.[0];
}

function example() {
  const { fmax, utilization } = built("routed/report.json");
  return {
    chip: "iCE40 UP5K",
    source: "predicted",
    megahertz: Math.floor(10 * Math.min(...Object.values(fmax).map((of) => of.achieved))) / 10,
    logicCells: utilization.ICESTORM_LC.used,
    logicCellsOnChip: utilization.ICESTORM_LC.available,
    blockRams: utilization.ICESTORM_RAM.used,
  };
}

const report = {
  ...area("whole"),
  synthesis: "synth_xilinx -family xcu -flatten",
  oneSet: { algorithm: "LMS-SHA256-H20-W4", ...area("one-set") },
  example: example(),
  records: Object.entries(sets).map(cycleRecord),
  tools: Object.fromEntries(
    ["verilator", "yosys", "nextpnr-ice40"].map((program) => [program, versionOf(program)]),
  ),
  sources: sourcesHash(),
};
console.log(JSON.stringify(report, null, 2));
