// The figures of docs/reference/figures.md: the command line on a tall key and on a 5 GB message.
import { spawnSync } from "node:child_process";
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inScratchFolder, thisHost } from "./measuring.js";

const cli = fileURLToPath(new URL("../../dist/esm/cli/main.js", import.meta.url));
const printPeak = `process.on("exit", () => console.log(process.resourceUsage().maxRSS))`;

/**
 * @param {string} line
 * @param {string} [source] a file to pipe in
 * @returns {{ seconds: number, megabytes: number }}
 */
function leafsign(line, source) {
  const script = `${source ? `cat ${source} | ` : ""}"$0" -r ./peak.cjs "$1" ${line}`;
  const started = performance.now();
  const run = spawnSync("sh", ["-c", script, process.execPath, cli]);
  if (run.status !== 0) throw new Error(`${line}: ${run.stderr.toString()}`);
  const kibibytes = Number(run.stdout.toString().trim().split("\n").at(-1));
  return { seconds: (performance.now() - started) / 1000, megabytes: (kibibytes * 1024) / 1e6 };
}

/**
 * @param {string} work
 * @param {{ seconds: number, megabytes: number }} figures
 */
function print(work, { seconds, megabytes }) {
  console.log(
    `${work.padEnd(56)}${seconds.toFixed(2).padStart(8)} s${megabytes.toFixed(0).padStart(6)} MB`,
  );
}

/** @param {string} algorithm */
function tallKey(algorithm) {
  print(`${algorithm} keygen`, leafsign(`keygen --algorithm ${algorithm} --out tall`));
  const runs = Array.from({ length: 9 }, () => leafsign("sign --key tall.key small"));
  print(
    `${algorithm} sign, slowest of 9`,
    runs.reduce((a, b) => (a.seconds > b.seconds ? a : b)),
  );
  leafsign("verify --key tall.pub --signature small.sig small");
}

/** @param {string} algorithm */
function longMessage(algorithm) {
  leafsign(`keygen --algorithm ${algorithm} --out ${algorithm}`);
  const sign = `sign --key ${algorithm}.key --out ${algorithm}.sig`;
  const verify = `verify --key ${algorithm}.pub --signature ${algorithm}.sig`;
  print(`${algorithm} sign, 5 GB file`, leafsign(`${sign} long`));
  print(`${algorithm} verify, 5 GB pipe`, leafsign(`${verify} -`, "long"));
  print(`${algorithm} sign, 5 GB pipe`, leafsign(`${sign} -`, "long"));
  print(`${algorithm} verify, 5 GB file`, leafsign(`${verify} long`));
}

await inScratchFolder((folder) => {
  process.chdir(folder);
  process.env.LEAFSIGN_STATE_DIR = join(folder, "state");
  const isMain = `require("node:worker_threads").isMainThread`;
  writeFileSync("peak.cjs", `if (${isMain}) ${printPeak}`);
  writeFileSync("small", "A short message");
  writeFileSync("long", "");
  truncateSync("long", 5e9);
  console.log(`Measured on ${thisHost.chip}, ${thisHost.runtime}`);
  tallKey("LMS-SHA256-H20-W4");
  longMessage("HSS-SHA256-H5-W4-H5-W4");
  longMessage("SLH-DSA-SHA2-128f");
});
