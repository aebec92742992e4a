// What the scripts that take figures share.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";

export const thisHost = {
  chip: cpus()[0]?.model.trim() ?? process.arch,
  runtime: `Node ${process.version}`,
};

/** @param {number[]} values */
export const spread = (values) => ({
  min: Math.min(...values),
  mean: Math.round(values.reduce((sum, value) => sum + value) / values.length),
  max: Math.max(...values),
});

/**
 * @template T
 * @param {(folder: string) => T | Promise<T>} work
 */
export async function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "leafsign-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
