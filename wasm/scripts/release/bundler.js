// npm leaves out an optional package whose `engines` exclude the running Node. Rolldown's native
// code is such a package: it asks for Node 20.19 or 22.12, but works from 20.12.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { root } from "../prebuilt.js";
import { npm } from "./run.js";

export function ensureNativeBundler() {
  if (spawnSync(process.execPath, ["-e", 'import("rolldown")'], { cwd: root }).status === 0) return;
  const { optionalDependencies } = createRequire(import.meta.url)("rolldown/package.json");
  const bindings = Object.entries(optionalDependencies)
    .filter(([name]) => `${name}-`.includes(`-${process.platform}-${process.arch}-`))
    .map(([name, version]) => `${name}@${version}`);
  // Linux has one for each C library, and --force lets both in. Rolldown chooses.
  const flags = "--no-save --force --ignore-scripts --include=dev --no-global --no-dry-run";
  npm("install", ...flags.split(" "), "--no-audit", "--silent", "--prefix", root, ...bindings);
}
