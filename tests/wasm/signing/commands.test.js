import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { verify } from "../../../dist/esm/index.js";
import { seeded } from "../../support/bytes.js";
import { cli } from "../../support/paths.js";
import { environment, message, useWarmScratch } from "./support.js";

const scratch = useWarmScratch();
const small = "LMS-SHA256-H5-W1";

async function withKey(context, algorithm = small) {
  const place = scratch(context);
  await place.succeed(`keygen --algorithm ${algorithm} --out k`);
  return { ...place, next: async () => (await place.json("inspect k.key")).next };
}

test.for([
  ["HSS-SHA256-H5-W4-H5-W4", ""],
  ["XMSSMT-SHA2_20/4_192", ""],
  ["SLH-DSA-SHAKE-128f", ""],
  ["XMSS-GIMLI_5_256", " --algorithm XMSS-GIMLI_5_256"],
  ["SPHINCS-256", " --algorithm SPHINCS-256"],
])("%s: keygen, sign and verify", async ([algorithm, naming], context) => {
  const { succeed, json, leafsign, path } = await withKey(context, algorithm);
  const input = seeded("piped", 300_000);
  fs.writeFileSync(path("piped"), input);
  await succeed("sign --key k.key f");
  await succeed("sign --key k.key --out piped.sig -", { input });
  const verdict = await json(`verify --key k.pub${naming} --signature f.sig f`);
  expect(verdict).toMatchObject({ valid: true, algorithm });
  await succeed(`verify --key k.pub${naming} --signature piped.sig piped`);
  expect((await leafsign(`verify --key k.pub${naming} --signature f.sig piped`)).status).toBe(1);
  const [privateKey, publicKey] = [
    await json("inspect k.key"),
    await json(`inspect k.pub${naming}`),
  ];
  expect(privateKey.fingerprint).toMatch(/^[0-9a-f]{64}$/);
  expect(publicKey.fingerprint).toBe(privateKey.fingerprint);
});

describe("keygen", () => {
  test("writes a private key that only its owner can read, whatever the umask", async (context) => {
    const { folder, path } = scratch(context);
    const inShell = (line) =>
      String(
        execFileSync("sh", ["-c", `umask 0; "$0" "$1" ${line}`, process.execPath, cli], {
          cwd: folder,
          env: environment(),
        }),
      );
    expect(inShell(`keygen --algorithm ${small} --out k.key`)).toMatch(
      /^k.key: private key, LMS-SHA256-H5-W1, good for 32 signatures\nk.pub: public key\nFor a backup/,
    );
    expect(fs.statSync(path("k.key")).mode & 0o777).toBe(0o600);
    inShell("sign --key k.key f");
    expect(fs.statSync(path("k.key.state/counter")).mode & 0o777).toBe(0o600);
  });

  test("overwrites nothing, and leaves nothing when it refuses", async (context) => {
    const { refuse, read, path, folder } = await withKey(context);
    const before = [read("k.key"), read("k.pub")];
    fs.writeFileSync(path("a.pub"), "mine");
    fs.writeFileSync(path("b.key"), "mine");
    fs.symlinkSync("nowhere", path("c.key"));
    const files = fs.readdirSync(folder);
    for (const base of ["k", "a", "b", "c"]) {
      await refuse(
        `keygen --algorithm ${small} --out ${base}`,
        /exists, and a key is never overwritten/,
      );
    }
    await refuse(`keygen --algorithm ${small} --out missing/k`, /no such file or directory/);
    await refuse(`keygen --algorithm ${small} --out ./`, /start of a file's name/);
    await refuse("keygen --algorithm hss --out d", /"hss"/);
    await refuse(`keygen --algorithm ${small} --out d --encrypt`, /--passphrase-file/);
    await refuse(`keygen --algorithm ${small} --out d`, /set, but empty/, {
      env: { LEAFSIGN_PASSPHRASE: "" },
    });
    expect([read("k.key"), read("k.pub"), fs.readdirSync(folder)]).toEqual([...before, files]);
  });

  test("estimates a tall tree first, and resumes it after a kill", async (context) => {
    const { leafsign, refuse, json, succeed, path, read } = scratch(context);
    const line = "keygen --algorithm LMS-SHAKE256-H20-W2 --out k";
    expect(await json(`${line} --estimate`)).toMatchObject({
      source: "predicted",
      leaves: 2 ** 20,
    });
    const partsIn = (bytes) =>
      Array.from({ length: 1024 }, (_, i) => bytes.subarray(1088 * i, 1088 * (i + 1))).filter(
        (part) => part.some(Boolean),
      );
    const saved = () =>
      fs.existsSync(path("k.key.cache/v1-level-0")) ? partsIn(read("k.key.cache/v1-level-0")) : [];
    async function workUntil(parts, signal) {
      const running = leafsign(`${line} --threads 1`, {});
      context.onTestFinished(() => running.child.kill("SIGKILL"));
      while (saved().length < parts && running.child.exitCode === null) await sleep(200);
      running.child.kill(signal);
      return running;
    }
    const first = await workUntil(1, "SIGKILL");
    expect(first.stderr).toMatch(
      /^The whole key takes about \d+ \w+ on 1 thread \(predicted\)\. Ctrl-C/,
    );
    const [key, parts] = [read("k.key"), saved()];
    await refuse("sign --key k.key f", /k.key is unfinished/);
    expect((await succeed("inspect k.key")).stdout).toMatch(/unfinished: run keygen again/);

    const second = await workUntil(parts.length + 1, "SIGINT");
    expect([second.status, second.stderr]).toEqual([
      "SIGINT",
      expect.stringMatching(/^Resuming[^]*Building the key: \d+%/),
    ]);
    expect([read("k.key"), saved()[0], fs.existsSync(path("k.pub"))]).toEqual([
      key,
      parts[0],
      false,
    ]);
  });

  test("a lost public key can be written again", async (context) => {
    const { succeed, refuse, read } = await withKey(context, "XMSSMT-SHA2_20/4_192");
    await succeed("inspect k.key --save-public-key again.pub");
    expect(read("again.pub")).toEqual(read("k.pub"));
    await refuse("inspect k.key --save-public-key f", /exists/);
  });
});

describe("sign", () => {
  test("counts down, warns near the end, and refuses after it", async (context) => {
    const { succeed, refuse, read } = await withKey(context);
    await succeed("skip --key k.key --to 26");
    expect(await succeed("sign --key k.key f")).toMatchObject({
      stdout: "f.sig: signed (LMS-SHA256-H5-W1, signature number 26, 5 left)\n",
      stderr: "",
    });
    expect((await succeed("sign --key k.key f")).stderr).toBe(
      "leafsign: warning: k.key has only 4 signatures left\n",
    );
    expect((await succeed("inspect k.key")).stdout).toMatch(
      /State +4 signatures left \(numbers 28 to 31\)/,
    );
    await succeed("skip --key k.key --to 31");
    expect((await succeed("sign --key k.key f")).stderr).toMatch(/warning: that was the last/);
    const last = read("f.sig");
    await refuse("sign --key k.key f", /k.key has no signatures left/);
    expect(read("f.sig")).toEqual(last);
    expect((await succeed("verify --key k.pub --signature f.sig f")).stdout).toMatch(/number 31/);
  });

  // Windows' text mode turns 0x0a into two bytes, and stops reading at 0x1a.
  test("keeps a state that holds a line feed, a return or a Ctrl-Z", async (context) => {
    const { succeed, json, read } = await withKey(context);
    const counter = "k.key.state/counter";
    const size = read(counter).length;
    for (const number of [0x0a, 0x0d, 0x1a]) {
      await succeed(`skip --key k.key --to ${number}`);
      expect([read(counter).length, read(counter).at(-65)]).toEqual([size, number]);
      expect((await json("sign --key k.key f")).index).toBe(String(number));
      expect(verify({ publicKey: read("k.pub"), signature: read("f.sig"), message })).toBe(true);
    }
  });

  test("spends no leaf and loses no file on a mistake", async (context) => {
    const { succeed, refuse, read, path, next } = await withKey(context);
    await succeed(`keygen --algorithm ${small} --out other`);
    fs.symlinkSync("k.key", path("link"));
    fs.writeFileSync(path("huge.key"), "");
    fs.truncateSync(path("huge.key"), 2 ** 33);
    execFileSync("mkfifo", [path("pipe.key")]);
    const before = ["k.key", "k.pub", "other.key", "f"].map(read);
    for (const [line, pattern] of [
      ["--key k.key missing", /cannot read the file missing: no such file/],
      ["--key k.key --out s k.key.cache", /cannot read the file/],
      ["--key k.key --out missing/s f", /cannot write missing\/s: no such file/],
      ["--key k.key --out k.key.cache f", /not a plain file/],
      ["--key k.key --force --out f f", /one of the inputs/],
      ["--key k.key --force --out k.key f", /one of the inputs/],
      ["--key k.key --force --out link f", /one of the inputs/],
      ["--key k.key --force --out other.key f", /it is a private key/],
      ["--key k.key --out k.pub f", /is no signature \(--force/],
      ["--key k.key --context x f", /SLH-DSA/],
      ["--key k.key --digest MD5 f", /"MD5" is not one of/],
      ["--key k.key --json --out - f", /standard output/],
      ["--key k.key -", /--out FILE/],
      ["--key k.pub f", /k.pub is not a leafsign private key/],
      ["--key none.key f", /no key at none.key/],
      ["--key huge.key f", /over 4096 bytes/],
      ["--key pipe.key f", /not a regular file/],
    ]) {
      await refuse(`sign ${line}`, pattern);
    }
    expect([["k.key", "k.pub", "other.key", "f"].map(read), await next()]).toEqual([before, "0"]);
  });

  test("writes to standard output, and says which leaf a full device took", async (context) => {
    const { succeed, refuse, read } = await withKey(context);
    const { bytes } = await succeed("sign --key k.key --out - -", { input: message });
    expect(verify({ publicKey: read("k.pub"), signature: bytes, message })).toBe(true);
    await refuse(
      "sign --key k.key --out /dev/full f",
      /no space left on device. Signature number 1 stays used/,
    );
  });

  test("shares state through a symbolic link, and refuses a hard link", async (context) => {
    const { json, refuse, path } = await withKey(context);
    fs.mkdirSync(path("elsewhere"));
    fs.symlinkSync("../k.key", path("elsewhere/link.key"));
    expect((await json("sign --key elsewhere/link.key f")).index).toBe("0");
    expect(fs.readdirSync(path("elsewhere"))).toEqual(["link.key"]);
    fs.linkSync(path("k.key"), path("hard.key"));
    await refuse("sign --key hard.key f", /hard.key is an old copy: the key is in use as/);
    await refuse("split --key k.key --count 1 --out b", /it has 2 hard links/);
    fs.rmSync(path("hard.key"));
    expect(await json("inspect k.key")).toMatchObject({ next: "1", end: "32" });
  });

  test("needs nothing but the key file, wherever that is moved", async (context) => {
    const { json, succeed, path } = await withKey(context);
    await succeed("sign --key k.key f");
    fs.renameSync(path("k.key"), path("moved.key"));
    expect((await json("sign --key moved.key f")).index).toBe("1");
    fs.rmSync(path("moved.key.cache"), { recursive: true });
    fs.writeFileSync(path("moved.key.cache"), "in the way");
    expect((await succeed("sign --key moved.key f")).stderr).toMatch(
      /^leafsign: warning: cannot write to [^\n]+\n$/,
    );
    expect((await succeed("verify --key k.pub --signature f.sig f")).stdout).toMatch(/number 2/);
  });

  test("signs a digest as the message", async (context) => {
    const { succeed, read } = await withKey(context);
    await succeed("sign --key k.key --digest sha384 f");
    const digest = createHash("sha384").update(message).digest();
    expect(verify({ publicKey: read("k.pub"), signature: read("f.sig"), message: digest })).toBe(
      true,
    );
    await succeed("verify --key k.pub --signature f.sig --digest SHA2-384 f");
  });

  test("spools a pipe for SLH-DSA alone, and leaves no file", async (context) => {
    const { succeed, refuse, leafsign, path, folder } = await withKey(context, "SLH-DSA-SHA2-128f");
    const nowhere = { env: { TMPDIR: path("missing") }, input: message };
    const mode = "--context release --pre-hash SHA2-512";
    await succeed(`sign --key k.key ${mode} --out s -`, {
      env: { TMPDIR: folder },
      input: message,
    });
    await succeed(`verify --key k.pub ${mode} --signature s f`);
    expect((await leafsign("verify --key k.pub --signature s f")).status).toBe(1);
    expect(fs.readdirSync(folder).sort()).toEqual(["f", "k.key", "k.pub", "s"]);
    await refuse("sign --key k.key --out s -", /Set TMPDIR/, nowhere);
    await succeed(`keygen --algorithm ${small} --out lms`);
    await succeed("sign --key lms.key --out lms.sig -", nowhere);
  });
});

test("every command's help has an example of it", async (context) => {
  const { succeed } = scratch(context);
  const listed = (await succeed("--help")).stdout.split("Commands:")[1].match(/^ {2}[a-z]+/gm);
  const commands = listed.map((line) => line.trim()).filter((name) => name !== "help");
  expect(commands).toEqual(expect.arrayContaining(["verify", "keygen", "sign", "inspect"]));
  for (const command of commands) {
    expect((await succeed(`${command} --help`)).stdout).toMatch(
      new RegExp(`Examples?:\\n {2}leafsign ${command}`),
    );
  }
});

test("a slip in the options is refused, and costs no leaf", async (context) => {
  const { folder, refuse, succeed, next } = await withKey(context);
  await succeed("sign --key k.key f");
  const files = fs.readdirSync(folder);
  for (const [line, cause] of [
    [`keygen --algorithm ${small} --out --encrypt`, /--out needs a value.* --out=--encrypt$/m],
    ["sign --key k.key --out --force f", /--out needs a value/],
    ["verify --key other.pub --key k.pub --signature f.sig f", /--key is given twice/],
    ["verify --key k.pub --signature=f --signature=f.sig f", /--signature is given twice/],
    ["sign --key k.key --out new/ f", /cannot write new\/: it names a folder/],
    ["sign --key k.key --out new/. f", /cannot write new\/.: it names a folder/],
    ["bench --algorithm SHA256 --save k.key", /cannot save to k.key: it holds something other/],
    ["sign --key k.key/ f", /k.key\/ names a folder/],
  ]) {
    await refuse(line, cause);
  }
  expect([fs.readdirSync(folder), await next()]).toEqual([files, "1"]);
  await succeed("sign --key k.key --force --force --out=--dashed f");
  await succeed("verify --key k.pub --signature=--dashed f");
});
