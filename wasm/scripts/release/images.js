// The firmware and bootloader images, built with the tools that this machine already has.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { root } from "../prebuilt.js";

const folder = join(root, "dist/firmware");

/**
 * @param {string} command
 * @param {string[]} args
 */
const run = (command, ...args) =>
  spawnSync(command, args, { cwd: root, encoding: "utf8", maxBuffer: Infinity });

function missingTools() {
  const gcc = `${process.env.ARM_PREFIX ?? "arm-none-eabi-"}gcc`;
  const missing = [gcc, "make", "python3"].filter((tool) => run(tool, "--version").status !== 0);
  if (missing.includes(gcc)) return missing;
  const hasNewlib = isAbsolute(run(gcc, "-print-file-name=libc.a").stdout);
  return hasNewlib ? missing : [...missing, "newlib"];
}

/** @returns {string | undefined} Why there are no images, if there are none. */
export function buildImages() {
  const missing = missingTools();
  if (missing.length > 0) return `building them needs ${missing.join(", ")}`;
  const make = (/** @type {string} */ goal) => run("make", goal, "TOOLS_ARE_READY=1");
  if (make("libopencm3").status !== 0) {
    return "libopencm3 could not be fetched or built (OPENCM3_DIR can name a checkout of it)";
  }
  const { status, stderr } = make("images");
  const [firstError = "make failed"] = stderr.match(/^.*(error|\*\*\*).*$/m) ?? [];
  return status === 0 ? undefined : `their build failed (${firstError})`;
}

/**
 * npm hides what a dependency's script prints. So the line also takes the images' place, where
 * `leafsign dashboard` finds it.
 * @param {string} reason
 */
export function noteMissingImages(reason) {
  const line = `leafsign was installed without its firmware and bootloader images: ${reason}.`;
  console.error(line);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "MISSING"), `${line}\n`);
}
