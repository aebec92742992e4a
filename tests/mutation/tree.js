// A copy of the project with a switch at each site, which the project's own rules then build.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";

export const tree = resolve("build/mutation/tree");

const copied = ["core", "firmware", "tests", "wasm"];
const linked = ["Makefile", "package.mk", "bench-data", "fpga", "node_modules", "scripts", "web"];
const settings = ["package.json", "tsconfig.json", "vitest.config.js"];
const runtimes = {
  "core/mutant/mutant.c": "tests/mutation/mutant.c",
  "core/mutant/mutant.h": "tests/mutation/mutant.h",
  "wasm/src/mutant.ts": "tests/mutation/mutant.js",
};

export function filesUnder(base, folder) {
  return fs
    .readdirSync(join(base, folder), { recursive: true })
    .map((name) => join(folder, name))
    .filter((file) => !file.includes("/generated/") && fs.statSync(join(base, file)).isFile())
    .sort();
}

/** Of files in the copy. */
export function fingerprintOf(files) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(file).update(fs.readFileSync(join(tree, file)));
  return hash.digest("hex");
}

/** A file that stays keeps its time, and so is not built again. */
function renew(file, content) {
  const path = join(tree, file);
  if (fs.existsSync(path) && fs.readFileSync(path).equals(Buffer.from(content))) return;
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content);
}

/** `texts` maps a file to what takes its place. */
export function copyProject(texts) {
  const own = [...copied.flatMap((folder) => filesUnder(".", folder)), ...settings];
  const sources = { ...Object.fromEntries(own.map((file) => [file, file])), ...runtimes };
  for (const [file, source] of Object.entries(sources)) {
    renew(file, texts.get(file) ?? fs.readFileSync(source));
  }
  for (const file of copied.flatMap((folder) => filesUnder(tree, folder))) {
    if (!(file in sources)) fs.rmSync(join(tree, file));
  }
  for (const name of linked) {
    fs.rmSync(join(tree, name), { force: true });
    fs.symlinkSync(resolve(name), join(tree, name));
  }
}

const inTree = {
  cwd: tree,
  env: { ...process.env, MAKEFLAGS: "" },
  stdio: ["ignore", "ignore", "inherit"],
};

export function buildPrograms(programs) {
  execFileSync("make", ["WARNINGS=-w", ...programs], inTree);
}

/** A switch hides what its condition proves of the types, so they are not checked. */
export function buildPackage() {
  const fingerprint = fingerprintOf(filesUnder(tree, "wasm"));
  const path = join(tree, "dist/fingerprint");
  if (fs.existsSync(path) && fs.readFileSync(path, "utf8") === fingerprint) return;
  fs.rmSync(path, { force: true });
  execFileSync(process.execPath, ["wasm/scripts/build-package.js", "--noCheck"], inTree);
  fs.writeFileSync(path, fingerprint);
}
