// Real processes that fail, die and sleep at every step. No leaf may be used twice.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { createAudit, generateKey, inspectKey, openSigner } from "../../../dist/esm/index.js";
import { seeded } from "../../support/bytes.js";
import { cli } from "../../support/paths.js";
import {
  copyFixtures,
  environment,
  expectValid,
  message,
  numberOf,
  scratch,
  storeOn,
  twoLevels,
  twoLowLevels,
} from "./support.js";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const withFault = (env) => ({ node: ["--import", beside("faults.js")], env });
const files = ["f", "k.key", "k.key.cache", "k.key.state", "state"];
const signing = "sign --key k.key --out out.sig f";

/** The record is in the folder too, so that its steps fail like the others. */
function withRecord(context) {
  const variables = {};
  const place = scratch(context, undefined, variables);
  variables.LEAFSIGN_STATE_DIR = place.path("state");
  return { ...place, variables, storeOf: (name) => storeOn(place.path("state"), place.path(name)) };
}

async function withKey(context, algorithm = twoLowLevels) {
  const place = withRecord(context);
  const store = place.storeOf("k.key");
  const signer = await generateKey({ algorithm, store });
  const signHere = async () => (await signer.sign(message)).signature;
  return { ...place, store, signer, signHere };
}

async function stepsOf(place, line) {
  await place.succeed(line, withFault({ FAULT_LOG: place.path("log") }));
  return String(place.read("log"))
    .replace(/\.leafsign-\S+\.partial/g, "output")
    .replace(/\.leafsign-\S+/g, "draft")
    .replace(/state\/keys\/\w+/g, "entry")
    .trim()
    .split("\n");
}

/** Whatever reached the disk, whole or not, that starts like a signature. */
function signaturesOnDisk({ folder, read }) {
  const outputs = fs.readdirSync(folder).filter((name) => /\.(sig|partial)$/.test(name));
  return outputs.map(read).filter((bytes) => bytes.length > 0);
}

const leavesOnDisk = (place) => signaturesOnDisk(place).map(numberOf);

const expectDistinct = (numbers) => expect(new Set(numbers).size).toBe(numbers.length);

let steps;
beforeAll(async () => {
  const cleanUps = [];
  steps = await stepsOf(await withKey({ onTestFinished: (step) => cleanUps.push(step) }), signing);
  return cleanUps[0];
});

test("the count and the record are synced and renamed before a signature is written", () => {
  const replacing = (folder, file) => [
    `open ${folder}/draft`,
    `readdir ${folder}`,
    `open ${folder}/${file}`,
    `readFile ${folder}/${file}`,
    ...["chmod", "writeFile", "sync", "rename"].map((step) => `${step} ${folder}/draft`),
    `open ${folder}`,
    `sync ${folder}`,
  ];
  const [count, record] = ["k.key.state", "entry"].map((at) => steps.indexOf(`open ${at}/draft`));
  expect(steps.slice(count, count + 10)).toEqual(replacing("k.key.state", "counter"));
  expect(steps.slice(record, record + 10)).toEqual(replacing("entry", "record"));
  expect(record).toBeGreaterThanOrEqual(count + 10);
  expect(steps.indexOf("writeFile output")).toBeGreaterThan(record + 10);
});

test("signing neither lists the key's folder nor makes a draft of the key", () => {
  expect(steps.filter((step) => /^readdir \.$| draft$/.test(step))).toEqual([]);
  expect(steps).toContain("readdir k.key.state");
});

test.for(["fail", "kill"])(
  "a signer that meets a %s at each step in turn",
  async (fault, context) => {
    const place = await withKey(context);
    const numbers = [];
    let stopped = 0;
    for (let step = 1; step <= steps.length + 1; step++) {
      const { status, stderr } = await place.leafsign(
        signing,
        withFault({ FAULT: fault, FAULT_AT: step }),
      );
      if (status === 0) expectValid(place.signer, place.read("out.sig"));
      else
        expect([status, fs.existsSync(place.path("out.sig"))]).toEqual([
          fault === "kill" ? "SIGKILL" : 2,
          false,
        ]);
      if (status === 2)
        expect(stderr).toMatch(/^leafsign: cannot [^\n]*no space left on device[^\n]*\n$/);
      if (status !== 0) stopped++;
      numbers.push(...leavesOnDisk(place), numberOf(await place.signHere()));
      for (const name of fs.readdirSync(place.folder)) {
        if (/\.(sig|partial)$/.test(name)) fs.rmSync(place.path(name));
      }
      expect(fs.readdirSync(place.folder).sort()).toEqual(files);
      expect(fs.readdirSync(place.path("k.key.state"))).toEqual(["counter"]);
    }
    expectDistinct(numbers);
    expect(stopped).toBeGreaterThan(15);
  },
);

test("a signer that sleeps at any step blocks nobody, and reuses nothing when it wakes", async (context) => {
  async function sleepAt(step) {
    const place = await withKey(context);
    const sleeper = place.leafsign(signing, withFault({ FAULT: "pause", FAULT_AT: step }));
    context.onTestFinished(() => sleeper.child.kill("SIGKILL"));
    await once(sleeper.child.stderr, "data");
    const numbers = [];
    for (let i = 0; i < 3; i++) numbers.push(numberOf(await place.signHere()));
    // Nothing but the key itself may be needed to stop the sleeper.
    fs.rmSync(place.path("k.key.cache"), { recursive: true });
    const waking = setInterval(() => sleeper.child.kill("SIGCONT"), 20);
    const { status, stderr } = await sleeper.finally(() => clearInterval(waking));
    expect(status, stderr).toBe(0);
    expectValid(place.signer, place.read("out.sig"));
    numbers.push(numberOf(place.read("out.sig")), numberOf(await place.signHere()));
    expect(numbers.sort()).toEqual([0, 1, 2, 3, 4]);
  }
  const first = steps.indexOf("open k.key") + 1;
  const last = steps.indexOf("sync entry") + 2;
  await Promise.all(Array.from({ length: last - first + 1 }, (_, i) => sleepAt(first + i)));
});

test("eight signers at once all succeed, across a change of trees", async (context) => {
  const place = await withKey(context);
  await place.succeed("skip --key k.key --to 20");
  fs.symlinkSync("k.key", place.path("link.key"));
  await Promise.all(
    Array.from({ length: 8 }, async (_, lane) => {
      const key = lane % 2 === 0 ? "k.key" : "link.key";
      for (let i = 0; i < 3; i++) await place.succeed(`sign --key ${key} --out ${lane}-${i}.sig f`);
    }),
  );
  expect(leavesOnDisk(place).sort((a, b) => a - b)).toEqual(
    Array.from({ length: 24 }, (_, i) => 20 + i),
  );
});

const kills = process.env.LEAFSIGN_SLOW ? 1000 : 48;

test(
  `${kills} kills at random moments among eight signers`,
  { timeout: 3_600_000 },
  async (context) => {
    const place = await withKey(context, twoLevels);
    const audit = createAudit(place.signer);
    const numbers = [];
    let round = 0;
    async function killOne(delay) {
      const child = spawn(process.execPath, [beside("endless-signer.js"), place.path("k.key")], {
        env: environment(place.variables),
      });
      const output = child.stdout.setEncoding("utf8");
      const closed = once(child, "close");
      let text = "";
      let complaint = "";
      child.stderr.on("data", (chunk) => (complaint += chunk));
      output.on("data", (chunk) => (text += chunk));
      await Promise.race([once(output, "data"), closed]);
      await sleep(delay / 4);
      child.kill("SIGKILL");
      expect([(await closed)[1], complaint]).toEqual(["SIGKILL", ""]);
      for (const line of text.split("\n").slice(0, -1)) {
        numbers.push(Number(audit.add(line, Buffer.from(line, "base64"))));
      }
    }
    await Promise.all(
      Array.from({ length: 8 }, async () => {
        while (round < kills) await killOne(seeded(`kill ${round++}`, 1)[0]);
      }),
    );
    const last = await place.signHere();
    expectValid(place.signer, last);
    expectDistinct([...numbers, numberOf(last)]);
    expect(audit.reuses()).toEqual([]);
    expect(numbers.length).toBeGreaterThan(0);
    expect(fs.readdirSync(place.folder).sort()).toEqual(files);
    await context.annotate(
      `${numbers.length} signatures, ${numberOf(last) - numbers.length} leaves lost`,
    );
  },
);

describe("a command that is killed at each step in turn", () => {
  /** A kill at a step that changes no file is the same as at the next, unless that one is torn. */
  async function stepsThatDiffer(place, line) {
    const all = await stepsOf(place, line);
    const changesNothing = /^(readFile|readdir|f?sync|chmod) |^open (?!.*(draft|output|\.cache\/))/;
    const isRepeat = (step, next) => changesNothing.test(step) && next && !/^writeFile/.test(next);
    // The quick run keeps one kill before each commit, and one after the last.
    const isCommit = (step) => /^(rename|link) /.test(step);
    const isWanted = (i) => process.env.LEAFSIGN_SLOW || isCommit(all[i]) || i === all.length - 1;
    return all.flatMap((step, i) => (isRepeat(step, all[i + 1]) || !isWanted(i) ? [] : i + 1));
  }

  test("keygen: the same command then finishes, or the key is whole", async (context) => {
    const line = "keygen --algorithm LMS-SHA256-H5-W1 --out k";
    const endings = new Set();
    for (const step of await stepsThatDiffer(withRecord(context), line)) {
      const place = withRecord(context);
      await place.leafsign(line, withFault({ FAULT: "kill", FAULT_AT: step }));
      const store = place.storeOf("k.key");
      const signer = await generateKey({ algorithm: "LMS-SHA256-H5-W1", store }).then(
        (made) => endings.add("made") && made,
        (error) => endings.add(error.code) && openSigner({ store }),
      );
      expectValid(signer, (await signer.sign(message)).signature);
    }
    expect([...endings].sort()).toEqual(["KEY_EXISTS", "made"]);
  });

  test("split: the two keys never hold the same number", async (context) => {
    const line = "split --key k.key --count 8 --out b";
    const endings = new Set();
    for (const step of await stepsThatDiffer(await withKey(context, "LMS-SHA256-H5-W1"), line)) {
      const place = await withKey(context, "LMS-SHA256-H5-W1");
      await place.leafsign(line, withFault({ FAULT: "kill", FAULT_AT: step }));
      const moved = await inspectKey({ store: place.storeOf("b.key") }).catch(() => {});
      if (moved?.state.end === 0n)
        expect(moved.refusal.message).toMatch(/split that was interrupted/);
      endings.add(`${await place.signer.remaining()} + ${moved?.state.remaining ?? 0}`);
    }
    expect([...endings]).toEqual(["32 + 0", "24 + 0", "24 + 8"]);
  });

  test("the first signature of a key of format 1: it signs on from no earlier leaf", async (context) => {
    const line = "sign --key hss.key --out out.sig f";
    const withOldKey = () => {
      const place = withRecord(context);
      copyFixtures("keys-v1", place.folder);
      return place;
    };
    const indices = new Set();
    for (const step of await stepsThatDiffer(withOldKey(), line)) {
      const place = withOldKey();
      await place.leafsign(line, withFault({ FAULT: "kill", FAULT_AT: step }));
      const signer = await openSigner({ store: place.storeOf("hss.key") });
      const hasSigned = signaturesOnDisk(place).length > 0;
      indices.add(
        `${hasSigned ? "after" : "in place of"} 41: ${(await signer.sign(message)).index}`,
      );
    }
    expect([...indices]).toEqual(["in place of 41: 41", "in place of 41: 42", "after 41: 42"]);
  });
});

const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "/mnt"]).status === 0;

test.skipIf(!canMount)("a full disk costs no leaf and no key", (context) => {
  const { folder } = scratch(context);
  fs.mkdirSync(join(folder, "disk"));
  const script = `
    leafsign() { "$NODE" "$CLI" "$@" 2>&1; echo "exit $?"; }
    mount -t tmpfs -o size=256k none disk
    leafsign keygen --algorithm LMS-SHA256-H5-W1 --out disk/k > /dev/null
    cat /dev/zero > disk/filler 2> /dev/null
    leafsign sign --key disk/k.key f
    leafsign keygen --algorithm LMS-SHA256-H5-W1 --out disk/other
    rm disk/filler
    leafsign sign --key disk/k.key f
    ls -A disk`;
  const env = environment({ NODE: process.execPath, CLI: cli });
  const { stdout } = spawnSync("unshare", ["-rm", "sh", "-c", script], { cwd: folder, env });
  expect(String(stdout).trim().split("\n")).toEqual([
    "leafsign: cannot update the key disk/k.key: no space left on device",
    "exit 2",
    "leafsign: cannot create the key disk/other.key: no space left on device",
    "exit 2",
    "f.sig: signed (LMS-SHA256-H5-W1, signature number 0, 31 left)",
    "exit 0",
    "k.key",
    "k.key.cache",
    "k.key.state",
    "k.pub",
  ]);
});
