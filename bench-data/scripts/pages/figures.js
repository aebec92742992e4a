// The tables of docs/reference/figures.md, but for those of booting.
import { algorithmsOf, cyclesOf, finder, must } from "../data.js";
import { families, recordedErrors } from "../model-errors.js";
import { againstCampos, sphincs256Ram } from "./cortex-m4.js";
import { code, describe, millions, percent, short, table, whole } from "./markdown.js";

/** @import { BenchRecord } from "../../../dist/esm/lab/index.js" */
/** @import { Data } from "../data.js" */

/** @param {BenchRecord[]} records */
const platformOf = (records) => describe(must(records[0], "a run").platform);

/** @param {Data} data */
export function board(data) {
  const fullSpeed = data.run("quick-full-speed");
  const rows = [...data.run("quick"), ...data.run("sp800-230")].map((record, i) => [
    code(record.algorithm) + (record.research ? " (research)" : ""),
    record.operation,
    record.kernels,
    millions(cyclesOf(record)),
    short((1000 * cyclesOf(fullSpeed[i])) / (fullSpeed[i]?.platform.clockHz ?? NaN)),
    whole(record.stackBytes),
    whole(record.workBytes),
    percent(record.hashShare),
  ]);
  const { clockHz = NaN, waitStates } = must(fullSpeed[0], "a run").platform;
  const headings = [
    "Set",
    "Operation",
    "Kernels",
    "M cycles",
    `ms at ${clockHz / 1e6} MHz`,
    "Stack B",
    "Work B",
    "Hashing",
  ];
  return `**Emulated**: ${platformOf(data.run("quick"))}. The times are of a second run, with ${waitStates} wait states.\n\n${table(headings, rows, 3)}`;
}

/** @param {Data} data */
export function primitives(data) {
  const [emulated, native, wasm] = ["primitives", "primitives-native", "primitives-wasm"].map(
    data.run,
  );
  const onBoard = finder(emulated ?? []);
  const rows = algorithmsOf(emulated ?? []).map((name) => {
    const [block, long] = [onBoard(name, "compress"), onBoard(name, "hash")];
    const bytes = long?.messageBytes ?? NaN;
    const onHosts = [native, wasm].map(
      (records = []) => finder(records)(name, "hash")?.nanoseconds?.mean ?? NaN,
    );
    return [
      code(name),
      whole(cyclesOf(block) / (block?.compressions ?? NaN)),
      short(cyclesOf(long) / bytes),
      ...onHosts.map((nanoseconds) => whole((1000 * bytes) / nanoseconds)),
    ];
  });
  const headings = [
    "Hash",
    "Cycles a block, emulated",
    "Cycles a byte, emulated",
    "MB/s, measured native",
    "MB/s, measured WebAssembly",
  ];
  return `The hosts: ${platformOf(native ?? [])}; and ${platformOf(wasm ?? [])}.\n\n${table(headings, rows)}`;
}

/** @param {Data} data */
export function comparisons(data) {
  const { cycles, stack } = againstCampos(data);
  const { algorithm, platform, perSecond, createHashPerSecond, ratio } = data.race;
  const rows = [
    [
      "Cycles of keygen and uncached signing, against Campos, Tables 9 to 11",
      `Emulated. ${cycles.summary}`,
    ],
    ["Stack, against Campos, Table 12", `Emulated. ${stack.summary}`],
    ["RAM of `SPHINCS-256`", `${whole(sphincs256Ram(data))} B of stack and workspace, emulated`],
    [
      `${code(algorithm)} verification in Node, against the same hashes through \`createHash\``,
      `${ratio} times as fast: ${whole(perSecond)} against ${whole(createHashPerSecond)} a second, measured (${describe(platform)})`,
    ],
  ];
  return table(["Figure", "Ours"], rows, 2);
}

/** @param {Data} data */
export function modelErrors(data) {
  /** @param {number[]} errors */
  const worst = (errors) => percent(Math.max(...errors.map(Math.abs)));
  const all = recordedErrors(data);
  const rows = families.map((family) => {
    const errors = all.filter((error) => error.family === family);
    const means = errors.filter(({ isMean }) => isMean);
    return [
      family,
      whole(means.length),
      worst(means.map(({ plain }) => plain)),
      whole(errors.length),
      worst(errors.map(({ sameSteps }) => sameSteps)),
    ];
  });
  return table(
    ["Family", "Full runs", "Worst error", "All runs", "Worst error for the same chain steps"],
    rows,
  );
}
