// Many verifications in one run of the simulator, one after another on the same core.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./sources.js";

/**
 * @param {import("./samples.js").Signed[]} cases
 * @param {string[]} options
 */
export function simulate(cases, options = [], program = join(root, "build/fpga/simulate")) {
  const folder = mkdtempSync(join(tmpdir(), "leafsign-"));
  try {
    const files = cases
      .flatMap(({ publicKey, signature, message }) => [publicKey, signature, message])
      .map((bytes, i) => {
        writeFileSync(join(folder, String(i)), bytes);
        return String(i);
      });
    const run = spawnSync(program, [...options, ...files], { cwd: folder, encoding: "utf8" });
    if (run.error) throw run.error;
    const lines = [...run.stdout.matchAll(/^(reset\n)?(accept|reject)\ncycles=(\d+)$/gm)];
    if (lines.length !== cases.length) throw new Error(`case ${lines.length}: ${run.stderr}`);
    return lines.map(([, reset, verdict, cycles]) => ({
      accepted: verdict === "accept",
      cycles: Number(cycles),
      wasReset: reset !== undefined,
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
