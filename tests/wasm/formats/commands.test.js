import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { describe, expect, test } from "vitest";
import { flipped, seeded, toHex } from "../../support/bytes.js";
import { cli } from "../../support/paths.js";
import { signed } from "../../support/signed.js";
import { cms, coseSign1, join, pem, spki, tree, treeKey } from "./containers.js";
import { folderWith } from "./harness.js";

const content = seeded("content", 2_500_000);
const { signature } = signed(tree, { message: content });
const failure = (cause) => ({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });

describe("convert", () => {
  const keyPem = pem("PUBLIC KEY", spki(treeKey));

  test("PEM becomes device bytes, and the reverse", () => {
    const { leafsign, path } = folderWith({ "k.pem": keyPem });
    expect(leafsign("convert k.pem --out k.bin")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(toHex(fs.readFileSync(path("k.bin")))).toBe(toHex(treeKey));
    expect(leafsign("convert --to pem -", { input: treeKey }).stdout).toBe(keyPem);
    expect(JSON.parse(leafsign("convert --to hex --json k.bin").stdout)).toEqual({
      file: "k.bin",
      format: "hex",
      text: `${toHex(treeKey)}\n`,
    });
  });

  test("a C compiler reads the array as the same bytes", () => {
    const main = `#include <stdio.h>\n#include "key.h"\nint main(void) { fwrite(boot_key, 1, sizeof boot_key, stdout); }`;
    const { leafsign, path } = folderWith({ "k.pem": keyPem, "main.c": main });
    leafsign("convert --to c --name boot_key --out key.h k.pem");
    execFileSync("cc", ["-Werror", path("main.c"), "-o", path("main")]);
    expect(toHex(execFileSync(path("main")))).toBe(toHex(treeKey));
  });

  test.each([
    ["key", treeKey, "00000001"],
    ["signature", signature, "00000000"],
  ])("a %s changes its framing both ways", (_, bytes, count) => {
    const { leafsign } = folderWith({ hss: bytes });
    const bare = leafsign("convert --to hex --framing lms hss").stdout;
    expect(count + bare).toBe(`${toHex(bytes)}\n`);
    expect(leafsign("convert --to hex --framing hss -", { input: bare }).stdout).toBe(count + bare);
    expect(leafsign("convert --to hex --algorithm LMS hss").stdout).toBe(bare);
    expect(leafsign(`convert --to hex --algorithm ${tree} -`, { input: bare }).stdout).toBe(
      count + bare,
    );
  });

  test("nothing is overwritten unasked, and the input never", () => {
    const { leafsign, path, folder } = folderWith({ "k.pem": keyPem, old: "old" });
    fs.symlinkSync("k.pem", path("soft"));
    fs.linkSync(path("k.pem"), path("hard"));
    for (const out of ["./k.pem", "soft", "hard"]) {
      expect(leafsign(`convert k.pem --force --out ${out}`)).toEqual(failure(/one of the inputs/));
    }
    expect(leafsign("convert k.pem --out old")).toEqual(failure(/exists.*--force/));
    expect(fs.readFileSync(path("old"), "utf8")).toBe("old");
    expect(leafsign("convert k.pem --force --out old").status).toBe(0);
    expect(fs.readFileSync(path("old"))).toHaveLength(60);
    expect(fs.readFileSync(path("k.pem"), "utf8")).toBe(keyPem);
    expect(fs.readdirSync(folder)).toHaveLength(4);
  });

  test.each([
    ["--to pem slh", /name the algorithm.*SLH-DSA-SHA2-128s/],
    ["--to pem sig", /signature has no PEM/],
    ["--algorithm nonsense sig", /unknown algorithm/],
    ["--algorithm xmss sig", /not a signature of xmss/],
    ["--algorithm XMSS-SHA2_10_256 sig", /not a signature of XMSS-SHA2_10_256/],
    ["--framing lms two-levels", /only one LMS tree/],
    ["--framing lms --to der key", /no identifier for bare LMS/],
    ["--to c --name a;b key", /not a name in C/],
    ["--out no/such key", /cannot write no\/such: no such file/],
    ["--force --out secret key", /cannot write secret: it is a private key/],
    ["secret", /leafsign private key.*give the public key/],
  ])("convert %s is refused", (line, cause) => {
    const { leafsign } = folderWith({
      slh: seeded("key", 32),
      secret: join("LEAFKEY\0", seeded("secret", 100)),
      sig: signature,
      key: treeKey,
      "two-levels": join([0, 0, 0, 2], treeKey.subarray(4)),
    });
    expect(leafsign(`convert ${line}`)).toEqual(failure(cause));
  });
});

describe("verify", () => {
  test.each([
    ["CMS", cms({ content })],
    ["COSE", coseSign1({ content })],
    ["an attached signature", join(signature, content)],
  ])("--extract writes the content of %s only if it is valid", (_, good) => {
    const bad = flipped(good, 2_000_000);
    const { leafsign, path, folder } = folderWith({ key: treeKey, good, bad });
    expect(leafsign("verify --key key --extract out bad").status).toBe(1);
    expect(fs.readdirSync(folder).sort()).toEqual(["bad", "good", "key"]);
    expect(leafsign("verify --key key --extract out -", { input: good }).status).toBe(0);
    expect(leafsign("verify --key key --extract out --force bad").status).toBe(1);
    expect(fs.readFileSync(path("out")).equals(content)).toBe(true);
  });

  test("an interrupted --extract leaves nothing behind", async () => {
    const { folder } = folderWith({ key: treeKey });
    const args = [cli, "verify", "--key", "key", "--extract", "out", "-"];
    const child = spawn(process.execPath, args, { cwd: folder });
    await new Promise((taken) => child.stdin.write(join(signature, content), taken));
    expect(fs.readdirSync(folder)).toHaveLength(2);
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([null, "SIGTERM"]);
    expect(fs.readdirSync(folder)).toEqual(["key"]);
  });

  test("a diagnosis names the flag, and the status stays 1 until that is passed", () => {
    const message = createHash("sha384").update(content).digest();
    const { leafsign } = folderWith({
      key: treeKey,
      sig: signed(tree, { message }).signature,
      content,
    });
    expect(leafsign("verify --key key --signature sig -", { input: content })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("pass --digest SHA2-384"),
    });
    expect(leafsign("verify --key key --signature sig --digest sha384 content")).toMatchObject({
      status: 0,
      stdout: `content: valid (${tree}, signature number 0, over the SHA2-384 digest)\n`,
    });
  });
});

test("an error about a missing input names the flag that gives it", () => {
  const { publicKey, signature, message } = signed("SLH-DSA-SHA2-128f");
  const { leafsign } = folderWith({ key: publicKey, sig: signature, file: message });
  for (const [line, advice] of [
    ["verify --key key --signature sig file", /name the algorithm with --algorithm/],
    ["verify --key key --algorithm SLH-DSA-SHA2-128f file", /with --signature$/],
    ["image verify --key key file", /name the algorithm with --algorithm/],
    ["trust create --platform-key key --out store", /convert --to pem --algorithm/],
  ]) {
    const { status, stderr } = leafsign(line);
    expect([status, stderr.trim()]).toEqual([2, expect.stringMatching(advice)]);
  }
});
