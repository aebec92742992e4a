// The file store under Node for Windows, as far as Wine can show it.
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { cli, root } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";
import { onWindows, useWine, windowsNode } from "./wine.js";

const entry = (name) => pathToFileURL(join(root, "dist/esm", name)).href.replace("///", "///Z:/");

describe.skipIf(!windowsNode)("on Windows", () => {
  const { prefix, node } = useWine();

  async function withKey() {
    const folder = scratchFolder();
    writeFileSync(join(folder, "f"), "A release");
    const leafsign = (line) => node([onWindows(cli), ...line.split(" ")], folder);
    async function script(name, body) {
      const start = `
        import fs from "node:fs";
        import { openSigner } from "${entry("index.js")}";
        import { fileStore } from "${entry("node.js")}";
        const signer = await openSigner({ store: fileStore("k.key") });
        const sign = async () => console.log(String((await signer.sign(new Uint8Array(1))).index));`;
      writeFileSync(join(folder, `${name}.mjs`), start + body);
      const { status, output } = await node([`${name}.mjs`], folder);
      expect(status, output).toBe(0);
      return output.trim().split(/\s+/).map(Number);
    }
    expect(await leafsign("keygen --algorithm HSS-SHA256-H5-W1-H5-W1 --out k")).toMatchObject({
      status: 0,
    });
    return { folder, leafsign, script };
  }

  test("a copy is refused by the record in the local application data", async () => {
    const { folder, leafsign } = await withKey();
    for (const name of ["k.key", "k.key.state"]) {
      cpSync(join(folder, name), join(folder, "copy", name), { recursive: true });
    }
    const key = readFileSync(join(folder, "k.key"));
    expect((await leafsign("sign --key k.key f")).output).toMatch(/signature number 0/);
    expect(readFileSync(join(folder, "k.key"))).toEqual(key);
    expect((await leafsign("verify --key k.pub --signature f.sig f")).status).toBe(0);
    expect(await leafsign("sign --key copy\\k.key --out s f")).toEqual({
      status: 2,
      output: expect.stringMatching(/is an old copy/),
    });
    expect((await leafsign("adopt --key copy\\k.key")).output).toMatch(/numbers 1 to 1023/);
    expect((await leafsign("split --key copy\\k.key --count 4 --out b")).status).toBe(0);
    expect((await leafsign("sign --key B.KEY --out s f")).output).toMatch(/number 1020/);
    const records = `drive_c/users/${userInfo().username}/AppData/Local/leafsign/keys`;
    expect(readdirSync(join(prefix, records))).toContainEqual(expect.stringMatching(/^\w{64}$/));
  });

  test("90 signatures by six processes at once all succeed, each with its own leaf", async () => {
    const { script } = await withKey();
    const lanes = await Promise.all(
      [..."abcdef"].map((name) => script(name, "for (let i = 0; i < 15; i++) await sign();")),
    );
    expect(lanes.flat().sort((a, b) => a - b)).toEqual([...Array(90).keys()]);
  });

  test("a handle that is open on the key or its count only delays a signature", async () => {
    const { script } = await withKey();
    const body = `
      fs.openSync("k.key");
      const count = fs.openSync("k.key.state/counter");
      setTimeout(() => fs.closeSync(count), 1000);
      await sign();`;
    expect(await script("held", body)).toEqual([0]);
  });
});
