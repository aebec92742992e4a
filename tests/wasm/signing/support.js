import { execFile, fork } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { generateKey, inspectKey, memoryStore, verify } from "../../../dist/esm/index.js";
import { fileStore } from "../../../dist/esm/node.js";
import { cli, root } from "../../support/paths.js";
import { scratchFolder } from "../../support/scratch.js";

export const message = Buffer.from("A release, with a line feed\r\n and a \x1a in it.");

export const environment = (more) => ({ ...process.env, ...more });

/**
 * Gives a `scratch` whose commands share one process, and so must run one at a time. A command with
 * options, even `{}`, still gets a process of its own.
 */
export function useWarmScratch() {
  const options = { env: environment(), execArgv: [], serialization: "advanced" };
  const child = fork(new URL("warm-process.js", import.meta.url), options);
  const death = once(child, "exit").then(([status]) => [{ status: `died with ${status}` }]);
  afterAll(() => void child.kill());
  async function runWarm(args, cwd, variables) {
    child.send({ args, cwd, env: environment(variables) });
    return (await Promise.race([once(child, "message"), death]))[0];
  }
  return (context, variables) => scratch(context, runWarm, variables);
}

/** A folder with a file `f` in it, for one test. Its commands get the environment `variables`. */
export function scratch({ onTestFinished }, runWarm, variables) {
  const folder = scratchFolder(onTestFinished);
  const path = (name) => join(folder, name);
  writeFileSync(path("f"), message);

  /** Gives a promise of the outcome, with the process as its `child`. */
  function leafsign(line, given) {
    const args = Array.isArray(line) ? line : line.split(" ");
    if (runWarm && !given) return runWarm(args, folder, variables);
    const { env, input, node = [] } = given ?? {};
    const options = { cwd: folder, env: environment({ ...variables, ...env }), encoding: "buffer" };
    let child;
    const outcome = new Promise((resolve) => {
      child = execFile(process.execPath, [...node, cli, ...args], options, (_, bytes, stderr) => {
        const status = child.exitCode ?? child.signalCode;
        resolve({ status, bytes, stdout: String(bytes), stderr: String(stderr) });
      });
      child.stdin.on("error", () => {}).end(input);
    });
    return Object.assign(outcome, { child });
  }

  async function succeed(line, options) {
    const outcome = await leafsign(line, options);
    expect(outcome.status, outcome.stderr).toBe(0);
    return outcome;
  }

  return {
    folder,
    path,
    read: (name) => readFileSync(path(name)),
    leafsign,
    succeed,
    json: async (line, options) => JSON.parse((await succeed(`${line} --json`, options)).stdout),
    async refuse(line, pattern, options) {
      const { status, stdout, stderr } = await leafsign(line, options);
      expect(stderr).toMatch(/^leafsign: [^\n]+\n$/);
      expect(stderr).toMatch(pattern);
      expect([status, stdout]).toEqual([2, ""]);
    },
  };
}

/** `fileStore`, as on a machine whose record is in that folder. */
export function storeOn(stateFolder, path) {
  const usual = process.env.LEAFSIGN_STATE_DIR;
  process.env.LEAFSIGN_STATE_DIR = stateFolder;
  try {
    return fileStore(path);
  } finally {
    process.env.LEAFSIGN_STATE_DIR = usual;
  }
}

/** Copies keys into a folder, with the mode that git does not keep. */
export function copyFixtures(name, folder) {
  cpSync(join(root, "tests/fixtures", name), folder, { recursive: true });
  for (const file of readdirSync(folder)) {
    if (file.endsWith(".key")) chmodSync(join(folder, file), 0o600);
  }
}

/** A new key in memory. */
export async function fresh(algorithm, options) {
  const store = memoryStore();
  return { store, signer: await generateKey({ algorithm, store, ...options }) };
}

export const nextOf = async (store) => (await inspectKey({ store })).state.next;

export function expectValid({ algorithm, publicKey }, signature, options) {
  expect(verify({ algorithm, publicKey, message, signature, ...options })).toBe(true);
}

export const twoLevels = "HSS-SHA256_192-H10-W1-H5-W1";
export const twoLowLevels = "HSS-SHA256_192-H5-W1-H5-W1";

/** The number of a signature of either set, read from its bytes. */
export function numberOf(signature) {
  const bytes = Buffer.from(signature);
  const lowerBytes = 12 + 24 * (1 + 200 + 5);
  return 32 * bytes.readUInt32BE(4) + bytes.readUInt32BE(bytes.length - lowerBytes);
}

export const failure = (code, pattern = /./) =>
  expect.objectContaining({ code, message: expect.stringMatching(pattern) });

/** A key file with a good checksum, after `edit` has had the rest. */
export function resealed(file, edit) {
  const body = Buffer.from(file.subarray(0, -32));
  const edited = edit(body) ?? body;
  return Buffer.concat([edited, createHash("sha256").update(edited).digest()]);
}
