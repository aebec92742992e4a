// What a flat netlist from Yosys's synth_xilinx occupies in an UltraScale.

/** @typedef {{ type: string, connections: Record<string, (number | string)[]> }} Cell */

/**
 * What each cell counts as, and how many of that it takes (Xilinx UG574).
 * @type {[RegExp, string, number][]}
 */
const costs = [
  [/^LUT[1-6]$/, "logic", 1],
  [/^INV$/, "inverters", 1],
  [/^SRLC?(16|32)E$/, "shiftRegisters", 1],
  [/^RAM(32|64)X1S$/, "memory", 1],
  [/^RAM(32|64)X1D$/, "memory", 2],
  [/^RAM(32|64)M$/, "memory", 4],
  [/^RAM(32M16|64M8|32X16DR8|64X8SW)$/, "memory", 8],
  [/^FD[RSCP]E$/, "flipFlops", 1],
  [/^RAMB(18|36)E2$/, "blockRams", 1],
  [/^DSP48E2$/, "dsps", 1],
  [/^(CARRY[48]|MUXF[789]|[IO]BUF|BUFG|\$scopeinfo)$/, "nothing", 0],
];

/**
 * Only a LUT can drive a carry chain's select or a MUXF7's data. Any other signal must pass
 * through one, which Yosys does not show.
 * @param {Cell[]} cells
 */
function routeThroughs(cells) {
  const fromLuts = new Set(
    cells.flatMap(({ type, connections }) => (/^(LUT|INV)/.test(type) && connections.O) || []),
  );
  return cells
    .flatMap(({ type, connections: { S = [], I0 = [], I1 = [] } }) =>
      type.startsWith("CARRY") ? S : type === "MUXF7" ? [...I0, ...I1] : [],
    )
    .filter((net) => typeof net === "number" && !fromLuts.has(net)).length;
}

/** @param {Cell[]} cells */
export function areaOf(cells) {
  const counted = cells.map(({ type }) => {
    const cost = costs.find(([pattern]) => pattern.test(type));
    if (!cost) throw new Error(`the size of a ${type} is not known`);
    return cost;
  });
  /** @param {string} wanted */
  const total = (wanted) =>
    counted.reduce((sum, [, kind, size]) => sum + (kind === wanted ? size : 0), 0);
  const lutsAs = {
    logic: total("logic"),
    inverters: total("inverters"),
    memory: total("memory"),
    shiftRegisters: total("shiftRegisters"),
    routeThroughs: routeThroughs(cells),
  };
  return {
    luts: Object.values(lutsAs).reduce((sum, each) => sum + each),
    flipFlops: total("flipFlops"),
    blockRams: total("blockRams"),
    dsps: total("dsps"),
    lutsAs,
  };
}
