// A fresh project that has installed the package, with signatures to check.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, inject } from "vitest";
import { flipped } from "../../support/bytes.js";
import { startForTest } from "../../support/process.js";
import { signed } from "../../support/signed.js";

const good = ["HSS-SHA256-H5-W2-H5-W2", "XMSS-SHA2_2_256", "SLH-DSA-SHA2-128f"].map(
  (algorithm) => ({
    algorithm,
    ...signed(algorithm),
  }),
);
const cases = good.flatMap((each) => [each, { ...each, signature: flipped(each.signature, -1) }]);

/** What `verifying` prints. */
export const verdicts = "true,false,true,false,true,false";

/** A program that needs nothing but `verify`, which `first` must bring. A worker tells its page. */
export function verifying(first) {
  const bytes = (value) => `new Uint8Array([${value.join()}])`;
  const calls = cases.map(
    ({ algorithm, publicKey, message, signature }) =>
      `verify({ algorithm: "${algorithm}", publicKey: ${bytes(publicKey)},
        message: ${bytes(message)}, signature: ${bytes(signature)} })`,
  );
  return `${first}
    (globalThis.WorkerGlobalScope ? postMessage : console.log)([${calls.join()}].join());`;
}

export const importing = (entry) => `import { verify } from "${entry}";`;
export const requiring = (entry) => `const { verify } = require("${entry}");`;

/** Gives what the command printed, and if it fails, says that in the error. */
export async function runIn(cwd, [command, ...args], variables = {}) {
  const env = { ...process.env, NODE_ENV: undefined, ...variables };
  try {
    return (await promisify(execFile)(command, args, { cwd, env })).stdout.trim();
  } catch (error) {
    error.message += error.stdout;
    throw error;
  }
}

export class Project {
  constructor(folder, variables) {
    this.path = (name) => join(folder, name);
    this.run = (...command) => runIn(folder, command, variables);
    this.install = (...args) =>
      runIn(folder, ["npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...args], {
        ...variables,
        NODE_EXTRA_CA_CERTS: inject("certificates"),
      });
    this.write({ "package.json": "{}" });
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), content);
    }
  }

  /** As on the first releases of Node 20, `require` cannot load an ES module. */
  node(name, program) {
    this.write({ [name]: program });
    return this.run("node", "--no-experimental-require-module", name);
  }

  async expectCommandLineToWork() {
    const [{ publicKey: key, signature: sig, message: file }] = good;
    this.write({ key, sig, file, altered: flipped(file, 0) });
    const leafsign = this.path("node_modules/.bin/leafsign");
    const verify = (name) =>
      this.run(leafsign, "verify", "--key", "key", "--signature", "sig", name);
    expect(await verify("file")).toMatch(/^file: valid/);
    await expect(verify("altered")).rejects.toMatchObject({ code: 1 });

    const dashboard = startForTest(leafsign, ["dashboard", "--no-open", "--port", "0", "--json"]);
    const { url, emulator } = JSON.parse(await dashboard.next());
    expect([(await fetch(url)).status, emulator]).toEqual([200, false]);
  }
}
