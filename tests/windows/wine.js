// Runs Node for Windows under Wine, on a machine of its own that is thrown away afterwards.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { scratchFolder } from "../support/scratch.js";

/** `make test-all` installs it, and names it here. */
export const windowsNode = process.env.WINDOWS_NODE;

export const onWindows = (path) => `Z:${path.replaceAll("/", "\\")}`;

export function useWine() {
  const cleanUps = [];
  const prefix = scratchFolder((step) => cleanUps.push(step));
  const env = {
    ...process.env,
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml=",
    // So the record goes to the usual place, which is within the prefix.
    LEAFSIGN_STATE_DIR: undefined,
  };
  const run = (command, ...args) => execFileSync(command, args, { env, stdio: "ignore" });
  beforeAll(() => {
    run("wineserver", "--persistent");
    run("wine", "winecfg", "/v", "win10");
  });
  afterAll(() => {
    run("wineserver", "--kill");
    run("wineserver", "--wait");
    for (const step of cleanUps) step();
  });

  /** Its output goes to a file, because under Wine it cannot write to a Unix pipe. */
  async function node(args, cwd, variables) {
    const log = join(prefix, `${randomUUID()}.log`);
    const output = openSync(log, "a");
    const options = { cwd, env: { ...env, ...variables }, stdio: ["ignore", output, output] };
    const [status] = await once(spawn("wine", [windowsNode, ...args], options), "exit");
    closeSync(output);
    return { status, output: readFileSync(log, "utf8") };
  }
  return { prefix, node };
}
