// The Cortex-M4's targets: cycles, and the sizes of the verifiers alone.
import { cyclesOf, finder, must, publishedIn, ramOf } from "../data.js";
import { readJson, runPath } from "../files.js";
import { budgets } from "../size/builds.js";
import { code, millions, percent, table, whole } from "./markdown.js";

/** @import { AnyRecord } from "../../../dist/esm/lab/index.js" */
/** @import { Data } from "../data.js" */

/**
 * Set, operation, the most cycles, and the best other: a published work, or a library and its
 * cycles under the emulator's timing model.
 * @type {[string, string, number, "Campos" | "Hülsing" | [string, number]][]}
 */
const cycleTargets = [
  ["LMS-SHA256-H10-W4", "verify", 1.13e6, ["wolfSSL", 1.58e6]],
  ["XMSS-SHA2_10_256", "verify", 4.8e6, ["wolfSSL", 7.67e6]],
  ["SLH-DSA-SHA2-128s", "verify", 4.5e6, ["slhdsa-c", 6.46e6]],
  ["HSS-SHA256-H5-W4", "keygen", 70e6, "Campos"],
  ["XMSS-SHA2_5_256", "keygen", 280e6, "Campos"],
  ["HSS-SHAKE256-H5-W4", "keygen", 380e6, "Campos"],
  ["SPHINCS-256", "keygen", 24e6, "Hülsing"],
  ["SPHINCS-256", "sign", 500e6, "Hülsing"],
  ["SPHINCS-256", "verify", 6e6, "Hülsing"],
  ["XMSSMT-CHACHA_20/2_256", "sign", 17e6, "Hülsing"],
  ["XMSSMT-CHACHA_20/2_256", "verify", 4.2e6, "Hülsing"],
];

const sphincsRamBytes = 6 * 1024;

/** @type {Record<string, { name: string, flashBytes: number, ramBytes: number }>} */
export const smallestOthers = {
  "lms-small": { name: "hash-sigs", flashBytes: 2949, ramBytes: 928 },
  "xmss-small": { name: "wolfSSL", flashBytes: 5592, ramBytes: 3560 },
  "slh-small": { name: "slhdsa-c", flashBytes: 14984, ramBytes: 4052 },
};

/** @param {boolean} met */
export const verdict = (met) => (met ? "Met" : "**Missed**");

/** @param {Data} data */
export function cycleResults(data) {
  const ours = finder(["quick", "campos", "huelsing"].flatMap(data.run));
  const published = {
    Campos: finder(publishedIn(data, "campos-2020", "9")),
    Hülsing: finder(publishedIn(data, "huelsing-2016", "section 4", "section 5.3")),
  };
  return cycleTargets.map(([algorithm, operation, most, other]) => {
    const cycles = cyclesOf(must(ours(algorithm, operation), `${algorithm} ${operation}`));
    const [name, theirs, source] = Array.isArray(other)
      ? [...other, "emulated"]
      : [other, cyclesOf(published[other](algorithm, operation)), "published"];
    return { work: `${code(algorithm)} ${operation}`, cycles, most, name, theirs, source };
  });
}

/**
 * How every published cell compares with ours.
 * @param {AnyRecord[]} theirs
 * @param {AnyRecord[]} ours
 * @param {(record: AnyRecord | undefined) => number} figure
 */
function compareAll(theirs, ours, figure) {
  const find = finder(ours);
  const pairs = theirs.flatMap((record) => {
    const own = find(record.algorithm, record.operation);
    return own ? [{ own, share: figure(own) / figure(record) }] : [];
  });
  const below = pairs.filter(({ share }) => share < 1).length;
  const predicted = pairs.filter(({ own }) => own.source === "predicted").length;
  const worst = percent(Math.max(...pairs.map(({ share }) => share)));
  const notes = [
    `Below in ${below} of ${pairs.length} cells, and at most ${worst} of theirs`,
    predicted > 0 && `${predicted} of ours are predicted`,
    pairs.length < theirs.length && `${theirs.length - pairs.length} more are not run`,
  ];
  return [notes.filter(Boolean).join("; "), verdict(below === pairs.length)];
}

/** @param {Data} data */
export function otherRows(data) {
  const campos = data.run("campos");
  const treeWork = publishedIn(data, "campos-2020", "9", "10", "11").filter(
    ({ operation }) => operation !== "verify",
  );
  const stacks = publishedIn(data, "campos-2020", "12");
  const sphincs = data.run("huelsing").filter(({ algorithm }) => algorithm === "SPHINCS-256");
  const ram = Math.max(...sphincs.map(ramOf));
  return [
    [
      "Fewer cycles than Campos, Tables 9 to 11, in keygen and uncached signing",
      ...compareAll(treeWork, [...campos, ...data.predictions], cyclesOf),
    ],
    [
      "Less stack than Campos, Table 12",
      ...compareAll(stacks, campos, (record) => record?.stackBytes ?? NaN),
    ],
    [
      "`SPHINCS-256` in 6 KB of RAM",
      `${whole(ram)} B of stack and workspace`,
      verdict(ram <= sphincsRamBytes),
    ],
  ];
}

/** @param {Data} data */
export function cortexM4(data) {
  const headings = ["Work", "Best other, M cycles", "Target", "Ours, emulated", "Verdict"];
  const rows = cycleResults(data).map(({ work, cycles, most, name, theirs, source }) => [
    work,
    `${name}: ${millions(theirs)}, ${source}`,
    millions(most),
    millions(cycles),
    verdict(cycles <= most),
  ]);
  return table(headings, rows, 2);
}

/** @returns {import("../size/measure.js").Sizes} */
export const readSizes = () => readJson(runPath("size.json"));

/** @param {{ flashBytes: number, ramBytes: number }} build */
const flashAndRam = ({ flashBytes, ramBytes }) => `${whole(flashBytes)} / ${whole(ramBytes)}`;

export function sizes() {
  const builds = readSizes();
  const rows = Object.entries(builds)
    .sort(([, a], [, b]) => a.family.localeCompare(b.family) || a.flashBytes - b.flashBytes)
    .map(([name, build]) => {
      const [budget, other] = [budgets[name], smallestOthers[name]];
      return [
        code(name),
        code(build.algorithm),
        millions(build.cycles.mean),
        flashAndRam(build),
        budget ? flashAndRam(budget) : "",
        other ? `${other.name}: ${flashAndRam(other)}` : "",
      ];
    });
  const { compiler, runs } = must(Object.values(builds)[0], "a build");
  const headings = ["Build", "Timed set", "M cycles", "Flash / RAM, B", "Budget", "Smallest other"];
  return `Built with ${compiler}. Cycles and stack are **emulated**, and the cycles are the mean over ${runs} signatures.\n\n${table(headings, rows, 2)}`;
}
