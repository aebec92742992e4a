// The table of docs/reference/peers.md, from the results.
import { duration } from "../../dist/esm/lab/index.js";
import { formatted } from "../scripts/formatted.js";
import { code, table, whole } from "../scripts/pages/markdown.js";
import { pageFile } from "./paths.js";

/**
 * @typedef {import("./wasm/race.js").Times} Times
 * @typedef {{ where: string, algorithm: string, target: number, ours: Times, peer: Times }} Row
 * @typedef {object} Results
 * @property {"measured"} source
 * @property {{ chip: string, cores: number, compiler: string, wasmCompiler: string, commit: string }} platform
 * @property {Row[]} rows
 * @property {number} bundleBytes of leafsign/verify, gzipped
 */

const operations = /** @type {const} */ (["keygen", "sign", "verify"]);

const threeDigits = new Intl.NumberFormat("en-US", {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
});

/**
 * Ratios are rounded down, so that none is overstated.
 * @param {Row} row
 * @param {(typeof operations)[number]} operation
 */
function cell({ ours, peer }, operation) {
  const [own, other] = [ours[operation], peer[operation]];
  if (own === undefined || other === undefined) return "";
  return `${duration.show(own, threeDigits)}, ${(Math.floor((100 * other) / own) / 100).toFixed(2)}×`;
}

/**
 * A line of the benchmark's own output, which unlike the page shows our target.
 * @param {Row} row
 */
export function describeRow(row) {
  const { where, algorithm, ours, peer, target } = row;
  const figures = operations
    .filter((each) => cell(row, each))
    .map((each) => {
      const missed = (peer[each] ?? NaN) / (ours[each] ?? NaN) < target;
      return `${each} ${cell(row, each)}${missed ? " (missed)" : ""}`;
    });
  const title = `${where} (${ours.name}), ${algorithm} against ${peer.name}, target ${target}×`;
  return [title, ...figures].join("; ");
}

/** The page shows one common set of each family. results.json has the others. */
const shownSets = ["HSS-SHA256-H10-W4-H10-W4", "XMSS-SHA2_10_256", "SLH-DSA-SHA2-128s"];

/** @param {Results} results */
function section({ source, platform, rows, bundleBytes }) {
  const { chip, cores, compiler, wasmCompiler, commit } = platform;
  const cells = rows
    .filter(({ algorithm }) => shownSets.includes(algorithm))
    .map((row) => [
      `${row.where}, ${code(row.ours.name)}`,
      code(row.algorithm),
      row.peer.name,
      ...operations.map((operation) => cell(row, operation)),
    ]);
  return [
    `All figures are **${source}**, in one run: ${chip}, ${cores} cores, ${compiler}, ${wasmCompiler}, commit ${code(commit)}.`,
    table(["Where", "Set", "Against", "Keygen", "Sign", "Verify"], cells, 3),
    `${code("leafsign/verify")} bundles to ${whole(bundleBytes)} bytes, minified and gzipped, with its WebAssembly.`,
  ].join("\n\n");
}

/** @param {string} page @param {Results} results */
export async function fillPage(page, results) {
  const slot = /(<!-- make bench-peers -->).*?(<!-- end -->)/s;
  if (!slot.test(page)) throw new Error("docs/reference/peers.md has no place for its table");
  const text = page.replace(slot, (_, start, end) => `${start}\n\n${section(results)}\n\n${end}`);
  return formatted(pageFile, text);
}
