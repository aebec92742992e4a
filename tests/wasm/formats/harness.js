import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { verifyFiles } from "../../../dist/esm/lib/formats/verify/files.js";
import { cli } from "../../support/paths.js";
import { scratchFolder } from "../../support/scratch.js";

/** In parts of an odd size by default, and with no size known beforehand, as from a pipe. */
export function piped(name, content, step = content.length > 100_000 ? 300_007 : 701) {
  const bytes = Buffer.from(content);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += step) yield bytes.subarray(at, at + step);
  }
  return { name, chunks: chunks() };
}

/** The verdict that the command line and the dashboard show. */
export function verdictOn({ key, signature, file, ...settings }) {
  return verifyFiles({
    key: piped("key", key),
    signature: signature && piped("signature", signature),
    file: piped("file", file),
    ...settings,
  });
}

function leafsignIn(cwd) {
  return (line, options) => {
    const args = [cli, ...line.split(" ")];
    const result = spawnSync(process.execPath, args, { cwd, encoding: "utf8", ...options });
    return { status: result.status, stdout: result.stdout, stderr: result.stderr };
  };
}

/** A folder with these files, for the length of the current test. */
export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return { folder, path: (name) => join(folder, name), leafsign: leafsignIn(folder) };
}
