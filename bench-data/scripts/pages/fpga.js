// The Verilog core beside Kampanakis et al., Table III.
import { cyclesOf, finder, must, publishedIn } from "../data.js";
import { code, table, whole } from "./markdown.js";

/** @import { Data } from "../data.js" */

/** Their verifier, and the SHA-256 of the table's footnote. */
const published = { luts: 811 + 1852, flipFlops: 468 + 1117, blockRams: 1, dsps: 1 };

/** @param {Data} data */
export function fpgaCycles(data) {
  const theirs = finder(publishedIn(data, "kampanakis-2020", "III"));
  const { records } = data.fpga;
  const { runs, messageBytes } = must(records[0], "a simulated run");
  const rows = records.map(({ algorithm, cycles }) => [
    code(algorithm),
    whole(cyclesOf(theirs(algorithm, "verify"))),
    whole(cycles.mean),
    `${whole(cycles.min)} to ${whole(cycles.max)}`,
  ]);
  return [
    table(["Set", "Cycles, published", "Mean cycles, simulated", "Range, simulated"], rows),
    `Theirs are the approximate times of Kampanakis et al. at their 250 MHz. Ours are over ${runs} signatures of ${messageBytes}-byte messages, with a memory that answers in the cycle after a request. We have no clock rate for their chip, so compare cycles and not times.`,
  ].join("\n\n");
}

/** @param {Data} data */
export function fpgaArea({ fpga: { report } }) {
  /** @type {(name: string, area: typeof published) => string[]} */
  const row = (name, { luts, flipFlops, blockRams, dsps }) => [
    name,
    ...[luts, flipFlops, blockRams, dsps].map(whole),
  ];
  return [
    table(
      ["Core, with its SHA-256", "LUTs", "Flip-flops", "Block RAMs", "DSPs"],
      [
        row("Theirs, published from Vivado", published),
        row("Ours for every set, predicted by Yosys", report),
        row(`Ours for ${code(report.oneSet.algorithm)} alone, predicted by Yosys`, report.oneSet),
      ],
    ),
    `Yosys's counts are not Vivado's: ours are from Yosys ${report.tools.yosys}, with ${code(report.synthesis)} and no placement. We also count LUTs that serve as memory or shift registers, or only pass a signal on. Their block RAM holds the signature, which our core reads from outside.`,
  ].join("\n\n");
}

/** @param {Data} data */
export function fpgaExample({ fpga: { report } }) {
  const { chip, megahertz, logicCells, logicCellsOnChip, blockRams } = report.example;
  return `Placed and routed by nextpnr ${report.tools["nextpnr-ice40"]}, it takes ${whole(logicCells)} of the ${chip}'s ${whole(logicCellsOnChip)} logic cells, and ${blockRams} block RAMs. nextpnr **predicts** a clock of up to ${megahertz} MHz, and the board's is 12 MHz.`;
}
