// "leafsign/explore" and "leafsign/board".
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import { connectBoard } from "leafsign/board";
import { explore } from "leafsign/explore";
import { encodePublicKey } from "leafsign/formats";
import { describe, expect, onTestFinished, test } from "vitest";
import { flipped } from "../support/bytes.js";
import { cli, emulatorPaths } from "../support/paths.js";
import { scratchFile } from "../support/scratch.js";
import { signed } from "../support/signed.js";

const algorithm = "LMS-SHA256-H5-W1";
const failure = (code, message) =>
  expect.objectContaining({ code, message: expect.stringMatching(message) });

function printedBy(line) {
  const args = [cli, ...line.split(" "), "--json"];
  const lines = execFileSync(process.execPath, args, { encoding: "utf8", maxBuffer: Infinity });
  return lines
    .trim()
    .split("\n")
    .map((each) => JSON.parse(each));
}

describe("explore", () => {
  test.for([
    [
      "--signatures 10000 --max-size 4KiB --max-boot 100ms --clock 84MHz",
      { signatures: 10_000n, maxSize: 4096, maxBoot: 0.1, clock: 84e6 },
    ],
    [
      "--preset secure-boot --max-boot none --max-ram none --state no --level 128",
      { preset: "secure-boot", maxBoot: "none", maxRam: "none", state: false, level: 128 },
    ],
    [
      `--algorithm ${algorithm} XMSS-SHAKE_10_256 --max-size 3000`,
      { algorithm: [algorithm, "XMSS-SHAKE_10_256"], maxSize: "3000" },
    ],
  ])("answers as the command does to %s", ([flags, options]) => {
    const printed = printedBy(`explore ${flags}`);
    const recommended = printed.find((set) => set.recommended);
    expect(recommended).toBeDefined();
    expect(explore(options)).toStrictEqual({ sets: printed, recommended, advice: [] });
  });

  test("takes a saved calibration", () => {
    const file = scratchFile("run.jsonl");
    printedBy(`bench --target emulator --calibrate --algorithm ${algorithm} --save ${file}`);
    const calibration = readFileSync(file, "utf8").replaceAll('"emulated"', '"measured"');
    expect(explore({ algorithm, calibration }).recommended.calibratedBy).toBe("measured");
  });

  test.for([
    [{ maxSize: -1 }, /^maxSize: it must be above zero/],
    [{ maxBoot: NaN }, /^maxBoot: /],
    [{ maxBoot: "5" }, /^maxBoot: it must have a known unit/],
    [{ maxRam: null }, /^maxRam: it must be a number or a string/],
    [{ level: 100 }, /^level: it must be one of/],
    [{ preset: "toString" }, /^preset must be one of/],
    [{ algorithm: [5] }, /must be a string/],
    [{ calibration: "{}" }, /line 1 of calibration/],
    ["4 KiB", /takes an object/],
  ])("refuses %o", ([options, message]) => {
    expect(() => explore(options)).toThrow(failure("INVALID_ARGUMENT", message));
  });
});

describe("a board", () => {
  /** The emulated board behind a stand-in for a Web Serial port. */
  async function connect(options) {
    const emulator = spawn(emulatorPaths.emulator, [emulatorPaths.firmware]);
    onTestFinished(() => emulator.kill());
    const port = {
      async open({ baudRate }) {
        expect(baudRate).toBe(115_200);
        this.readable = Readable.toWeb(emulator.stdout);
        this.writable = Writable.toWeb(emulator.stdin);
      },
      setSignals: async () => {},
      close: async () => void emulator.kill(),
    };
    return connectBoard({ port, ...options });
  }

  test("benchmarks as the command does, and changes its clock", async () => {
    const board = await connect();
    const [printed] = printedBy(
      `bench --target emulator --algorithm ${algorithm} --operation verify --runs 1`,
    );
    expect(await board.bench({ algorithm, operation: "verify", runs: 1 })).toEqual(printed);
    await board.setClock("full");
    expect(board.info).toMatchObject({ source: "emulated", clockHz: 168e6 });
    await board.close();
    await expect(board.key.status()).rejects.toMatchObject({ code: "LINK_FAILED" });
  });

  test("verifies with a key file", async () => {
    const board = await connect();
    const { publicKey, message, signature } = signed("HSS-SHA256-H5-W1");
    const good = { publicKey: encodePublicKey({ publicKey }, "pem"), message, signature };
    expect(await board.verify(good)).toBe(true);
    expect(await board.verify({ ...good, message: flipped(message, 0) })).toBe(false);
  });

  test("makes, uses and erases its key", async () => {
    const { key } = await connect();
    const { id } = await key.generate({ algorithm });
    expect((await key.sign(new ArrayBuffer(3))).index).toBe(0n);
    expect((await key.status()).signatures).toEqual({ used: 1n, left: 31n });
    await key.erase(id);
    expect(await key.status()).toEqual({ state: "none" });
  });

  test("is sent nothing by a bad call", async () => {
    const sent = [];
    const board = await connect({
      onLine: (line, direction) => direction === "sent" && sent.push(line),
    });
    expect(sent.splice(0)).not.toEqual([]);
    const good = signed(algorithm);
    const bench = { algorithm, operation: "verify" };
    for (const [call, message] of [
      [() => board.bench({ ...bench, run: 1 }), /^run is not an option/],
      [() => board.bench(bench, {}), /would overlook/],
      [() => board.bench({ algorithm }), /^operation must be one of/],
      [() => board.bench({ ...bench, kernels: "fast" }), /^kernels must be one of/],
      [() => board.bench({ ...bench, traversal: "all" }), /^traversal must be one of/],
      [() => board.bench({ ...bench, signal: true }), /^signal must be/],
      [() => board.verify({ ...good, ctx: good.message }), /^ctx is not an option/],
      [() => board.verify({ ...good, message: "text" }), /^message must be/],
      [() => board.setClock(168), /^clock must be one of/],
      [() => board.key.generate(algorithm), /takes an object/],
      [() => board.key.generate({}), /^algorithm must be/],
      [() => board.key.sign("text"), /^message must be/],
      [() => board.key.sign(good.message, { index: 3n }), /^index is not an option/],
      [() => board.key.erase(), /^id must be/],
      [() => connectBoard({}), /either port/],
      [() => connectBoard({ port: "a", link: {} }), /either port/],
      [() => connectBoard({ link: {} }), /^link.read must be/],
    ]) {
      await expect(call()).rejects.toEqual(failure("INVALID_ARGUMENT", message));
    }
    expect(sent).toEqual([]);
  });
});
