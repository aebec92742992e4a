// Every file that follows from bench-data, as it should read.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { asLines, root } from "./files.js";
import { formatted } from "./formatted.js";
import { papersPage } from "./pages/papers.js";
import { fillTables, pagesWithTables } from "./pages/tables.js";

/**
 * @param {string} path
 * @param {string} text
 * @returns {Promise<[string, string]>}
 */
const entry = async (path, text) => [path, await formatted(join(root, path), text)];

/**
 * @param {import("./data.js").Data} data
 * @returns {Promise<Map<string, string>>} by path
 */
export async function generatedFiles(data) {
  const pages = pagesWithTables.map((path) =>
    entry(path, fillTables(readFileSync(join(root, path), "utf8"), data)),
  );
  const bundled = `// Written by \`make bench\` from bench-data/runs/calibration.jsonl.
    import type { Calibration } from "./calibration.js";

    export const bundledCalibration: Calibration = ${JSON.stringify(data.calibration)};`;
  return new Map([
    ["bench-data/runs/campos-predicted.jsonl", asLines(data.predictions)],
    await entry("wasm/src/lab/cost/bundled.ts", bundled),
    await entry("docs/reference/papers.md", papersPage(data)),
    ...(await Promise.all(pages)),
  ]);
}
