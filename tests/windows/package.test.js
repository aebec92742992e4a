// The installed package under Node for Windows, as far as Wine can show it.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { scratchFolder } from "../support/scratch.js";
import { commitCopy, nodeAlone } from "../wasm/package/clone.js";
import {
  Project,
  importing,
  pack,
  requiring,
  verdicts,
  verifying,
} from "../wasm/package/project.js";
import { onWindows, useWine, windowsNode } from "./wine.js";

/** Serves until the file "done" exists. The host is the client: under Wine, Node cannot connect. */
const serving = (leafsign) => `
  import { spawn } from "node:child_process";
  import { once } from "node:events";
  import { existsSync, writeFileSync } from "node:fs";
  import { setTimeout } from "node:timers/promises";
  const server = spawn(process.execPath, [${JSON.stringify(leafsign)}, "dashboard", "--no-open", "--port", "0", "--json"]);
  writeFileSync("served.json", (await once(server.stdout, "data"))[0]);
  while (!existsSync("done")) await setTimeout(200);
  server.kill();`;

async function expectDashboard(project) {
  const served = () => JSON.parse(readFileSync(project.path("served.json")));
  try {
    const { url } = await vi.waitFor(served, { timeout: 120_000, interval: 200 });
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/src="(.*?\.js)"/.exec(page)[1], url));
    expect(script.headers.get("content-type")).toMatch(/javascript/);
    expect(await script.text()).toContain("leafsign");
  } finally {
    project.write({ done: "" });
  }
}

describe.skipIf(!windowsNode)("on Windows", { timeout: 900_000 }, () => {
  const { node } = useWine();

  async function expectToWork(project) {
    const run = async (...args) => {
      const { status, output } = await node(args, project.path("."));
      expect(status, output).toBe(0);
      return output.trim();
    };
    const cli = onWindows(project.path("node_modules/leafsign/dist/esm/cli/main.js"));
    const leafsign = (line) => run(cli, ...line.split(" "));
    project.write({
      "a.mjs": verifying(importing("leafsign")),
      "a.cjs": verifying(requiring("leafsign")),
      "serve.mjs": serving(cli),
    });
    expect([await run("a.mjs"), await run("a.cjs")]).toEqual([verdicts, verdicts]);
    await leafsign("keygen --algorithm HSS-SHA256-H5-W1 --out k");
    await leafsign("sign --key k.key a.mjs");
    expect(await leafsign("verify --key k.pub --signature a.mjs.sig a.mjs")).toMatch(/: valid/);
    await Promise.all([run("serve.mjs"), expectDashboard(project)]);
    // Only the native driver can say this.
    const opening = await node([cli, "board", "status", "--port", "COM99"], project.path("."));
    expect(opening.output).toMatch(/cannot open COM99: there is no such port/);
  }

  test("the packed package installs, verifies, signs and serves the dashboard", async () => {
    const scratch = scratchFolder();
    const project = new Project(join(scratch, "project"));
    const npm = onWindows(join(dirname(windowsNode), "node_modules/npm/bin/npm-cli.js"));
    const tarball = onWindows(await pack(join(scratch, "packed")));
    const flags = ["--offline", "--no-audit", "--no-update-notifier"];
    const { status, output } = await node([npm, "install", ...flags, tarball], project.path("."));
    expect(status, output).toBe(0);
    await expectToWork(project);
  });

  // Wine has no git, so the host's npm does the install.
  test("so does what an install from git builds", async () => {
    const scratch = scratchFolder();
    const project = new Project(join(scratch, "project"), nodeAlone(join(scratch, "bin")));
    await project.install(await commitCopy(join(scratch, "clone")));
    await expectToWork(project);
  });
});
