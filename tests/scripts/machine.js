import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { root } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";

const basics = "bash dirname env grep gzip mkdir mktemp paste rm sort tar uname".split(" ");

const pathOf = (name) =>
  execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

/** A machine whose PATH has only Node, the basics, the `real` programs and these shell scripts. */
export function newMachine(standIns = {}, real = []) {
  const home = scratchFolder();
  const add = (path, script) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  };
  mkdirSync(join(home, "bin"));
  for (const [name, script] of Object.entries(standIns)) add(`bin/${name}`, script);
  for (const name of [...basics, ...real]) symlinkSync(pathOf(name), join(home, "bin", name));
  if (!standIns.node) symlinkSync(process.execPath, join(home, "bin/node"));

  async function run(program, words, variables = {}) {
    const env = { HOME: home, PATH: join(home, "bin"), ...variables };
    const child = spawn(program, words, { cwd: root, env, stdio: ["ignore", "pipe", "pipe"] });
    const [[status], stdout, stderr] = await Promise.all([
      once(child, "close"),
      text(child.stdout),
      text(child.stderr),
    ]);
    return { status, stdout, stderr };
  }

  /** The lines that the stand-ins appended to $HOME/log. */
  const log = () =>
    existsSync(join(home, "log")) ? readFileSync(join(home, "log"), "utf8").trim().split("\n") : [];

  return { home, add, run, log };
}
