// The key on the board, with the real image in the emulator.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DeviceKey } from "../../dist/esm/lab/board/device-key.js";
import { verify } from "../../dist/esm/verify.js";
import { fromHex, seeded, sha256Hex } from "../support/bytes.js";
import { scratchFolder } from "../support/scratch.js";
import { ask, emulate } from "./support/emulated.js";
import { sharedOut } from "./support/tears.js";

const sectorBytes = 128 * 1024;
const [keySector, firstJournal, secondJournal] = [5, 6, 7].map((n) => n * sectorBytes);
const journalHeaderBytes = 32;
const marksPerSector = 32760;

const tiny = "XMSS-SHA2_2_192+SIMPLE+PRE";
const message = seeded("message", 20);
const fixture = JSON.parse(readFileSync(new URL("flash-format-1.json", import.meta.url), "utf8"));

/** XMSS and XMSS^MT signatures start with their index. */
const indexIn = (signature, bytes) => BigInt(Buffer.from(signature).readUIntBE(0, bytes));

const newFlash = () => join(scratchFolder(), "flash");

/** Powers the board up for `use`. The image is flashed anew each time. */
async function powered(flash, use, { flags = [], onLine } = {}) {
  const board = await emulate({ flags: ["--flash", flash, ...flags], onLine });
  try {
    return await use(new DeviceKey(board), board);
  } finally {
    await board.close();
  }
}

function edit(flash, change) {
  const bytes = readFileSync(flash);
  change(bytes);
  writeFileSync(flash, bytes);
}

function flashFromFixture() {
  const bytes = Buffer.alloc(1024 * 1024, 0xff);
  for (const { address, hex, zeros } of fixture.contents) {
    bytes.set(hex === undefined ? Buffer.alloc(zeros) : fromHex(hex), Number(address) - 0x08000000);
  }
  const flash = newFlash();
  writeFileSync(flash, bytes);
  return flash;
}

test("a key signs exactly 2^h times, across resets and new images", async () => {
  const flash = newFlash();
  const made = await powered(flash, async (key) => {
    expect(await key.status()).toEqual({ state: "none" });
    await expect(key.sign(message)).rejects.toThrow(/has no key/);
    return key.generate(tiny.toLowerCase());
  });
  expect(made).toMatchObject({ algorithm: tiny, id: sha256Hex(made.publicKey).slice(0, 16) });
  for (let used = 0n; used < 4n; used++) {
    await powered(flash, async (key) => {
      expect(await key.status()).toEqual({ ...made, signatures: { used, left: 4n - used } });
      const { signature, index } = await key.sign(message);
      expect([index, indexIn(signature, 4)]).toEqual([used, used]);
    });
  }
  await powered(flash, async (key) => {
    await expect(key.sign(message)).rejects.toThrow(/all of its signatures/);
    expect((await key.status()).signatures).toEqual({ used: 4n, left: 0n });
  });
});

test("only a command that names the key destroys it, and the next key is another", async () => {
  const flash = newFlash();
  const seedOf = () => readFileSync(flash).subarray(keySector + 192, keySector + 192 + 72);
  const [first, second] = await powered(flash, async (key, board) => {
    const made = await key.generate(tiny);
    await expect(key.generate(tiny)).rejects.toThrow(/already has a key/);
    for (const id of ["none", "ready", "damaged", made.id.slice(0, 8), "0".repeat(16)]) {
      await expect(key.erase(id)).rejects.toThrow(/nothing was erased/);
    }
    await expect(ask(board, "key erase", "key")).rejects.toThrow(/nothing was erased/);
    expect(await key.status()).toEqual(made);
    expect(new Set(seedOf()).size).toBeGreaterThan(40);
    await key.sign(message);
    await key.erase(made.id);
    expect(new Set(seedOf())).toEqual(new Set([0xff]));
    await expect(key.sign(message)).rejects.toThrow(/has no key/);
    const next = await key.generate(tiny);
    expect((await key.sign(message)).index).toBe(0n);
    return [made, next];
  });
  expect(second.publicKey).not.toEqual(first.publicKey);
});

test("its trees stay between signatures, and are rebuilt after other work", async () => {
  const cycles = [];
  const onLine = (line) => line.startsWith("done") && cycles.push(+/cycles=(\d+)/.exec(line)[1]);
  const use = async (key, board) => {
    await key.generate("LMS-SHA256_192-H5-W1");
    await board.setClock("full");
    await key.sign(seeded("image", 1000));
    await board.bench({ algorithm: "LMS-SHA256-H5-W1", operation: "verify", runs: 1 });
    await key.sign(message);
    expect((await key.sign(message)).index).toBe(2n);
  };
  await powered(newFlash(), use, { onLine });
  const [afterKeygen, cold, warm] = cycles;
  expect(10 * Math.max(afterKeygen, warm)).toBeLessThan(cold);
});

test("a refusal or a cancel costs no key and no signature", async () => {
  const flash = newFlash();
  const cancelled = () => {
    const control = new AbortController();
    return { signal: control.signal, onProgress: () => control.abort() };
  };
  await powered(flash, async (key) => {
    await expect(key.generate("RSA")).rejects.toThrow(/RSA: unknown algorithm/);
    await expect(key.generate("LMS-SHA256-H25-W1", cancelled())).rejects.toThrow(/cancelled/);
    expect(await key.status()).toEqual({ state: "none" });
    await key.generate("LMS-SHA256-H5-W4");
  });
  await powered(flash, async (key) => {
    await expect(key.sign(message, cancelled())).rejects.toThrow(/cancelled/);
    await expect(key.sign(message, { internal: true })).rejects.toThrow(/SLH-DSA alone/);
    expect((await key.status()).signatures.used).toBe(0n);
  });
});

test("a stateless key hedges its signatures, and still signs without the generator", async () => {
  const flash = newFlash();
  const mode = { context: seeded("context", 255), preHash: "SHA2-256" };
  const twice = async (key) => [await key.sign(message, mode), await key.sign(message, mode)];
  const [first, second] = await powered(flash, async (key) => {
    expect((await key.generate("SLH-DSA-SHA2-n16-h4-d2-a3-k5-w16")).signatures).toBeUndefined();
    return twice(key);
  });
  expect(first).not.toEqual(second);
  const [third, fourth] = await powered(flash, twice, { flags: ["--dead-crystal"] });
  expect(third).toEqual(fourth);
});

describe("flash format 1", () => {
  test("opens, and goes on from its count", async () => {
    const { algorithm, used } = fixture;
    const { signature } = await powered(flashFromFixture(), (key) => key.sign(message));
    expect(indexIn(signature, 2)).toBe(BigInt(used));
    const publicKey = fromHex(fixture.publicKey);
    expect(verify({ algorithm, publicKey, message, signature })).toBe(true);
  });

  test.each([
    ["a changed seed", "damaged", (bytes) => (bytes[keySector + 200] ^= 1)],
    ["a lost journal", "damaged", (bytes) => bytes.fill(0xff, firstJournal)],
    ["a lost newer page", "damaged", (bytes) => bytes.fill(0xff, secondJournal)],
    ["a later version", "newer", (bytes) => (bytes[keySector + 4] = 2)],
  ])("with %s neither signs nor is overwritten", async (_, state, change) => {
    const flash = flashFromFixture();
    edit(flash, change);
    await powered(flash, async (key, board) => {
      expect(await key.status()).toEqual({ state });
      await expect(ask(board, "key sign message=0", "done")).rejects.toThrow(/erase/);
      await expect(key.generate(tiny)).rejects.toThrow(/erase/);
      await key.erase(state);
      expect(await key.status()).toEqual({ state: "none" });
    });
  });
});

describe("with the power cut at every write and erase", () => {
  /** Calls `recover` after each cut of `use`, and returns the number of its operations. */
  async function cutEverywhere(start, use, recover) {
    const flash = newFlash();
    for (let operation = 1; ; operation++) {
      for (const tear of sharedOut(operation)) {
        const lines = [];
        const options = {
          flags: ["--cut-power", operation, "--seed", tear],
          onLine: (line) => lines.push(line),
        };
        copyFileSync(start, flash);
        const failure = await powered(flash, use, options).then(
          () => undefined,
          (error) => error,
        );
        if (!failure) return operation - 1;
        expect(failure.message).toMatch(/power/);
        await powered(flash, (key) => recover(key, lines));
      }
    }
  }

  test("of a key generation, there is no key or a whole one", async () => {
    const start = newFlash();
    await powered(start, (key) => key.status());
    const states = new Set();
    const operations = await cutEverywhere(
      start,
      (key) => key.generate(tiny),
      async (key) => {
        const { state } = await key.status();
        states.add(state);
        if (state === "none") await key.generate(tiny);
        expect((await key.sign(message)).index).toBe(0n);
      },
    );
    expect([operations > 50, states]).toEqual([true, new Set(["none", "ready"])]);
  });

  test("of an erase, the key keeps its count or is gone for good", async () => {
    const start = newFlash();
    const { id } = await powered(start, async (key) => {
      const made = await key.generate(tiny);
      await key.sign(message);
      return made;
    });
    const operations = await cutEverywhere(
      start,
      (key) => key.erase(id),
      async (key) => {
        const { state, signatures } = await key.status();
        if (state === "ready") expect(signatures.used).toBe(1n);
        await key.erase(state === "ready" ? id : state);
        expect(await key.status()).toEqual({ state: "none" });
      },
    );
    expect(operations).toBe(72 / 4 + 2);
  });

  test("of signatures across a turn of the journal, no index repeats", async () => {
    const start = flashFromFixture();
    const firstFree = secondJournal + journalHeaderBytes + 4 * (marksPerSector - 1);
    edit(start, (bytes) => bytes.fill(0, secondJournal + journalHeaderBytes, firstFree));
    const first = BigInt(2 * marksPerSector - 1);
    const operations = await cutEverywhere(
      start,
      async (key) => [await key.sign(message), await key.sign(message)],
      async (key, lines) => {
        // Even the first bytes of a signature count as its release.
        const begun = lines.filter((line) => line.startsWith("output part=signature offset=0 "));
        const lowest = first + BigInt(begun.length);
        expect([lowest, lowest + 1n]).toContain(indexIn((await key.sign(message)).signature, 2));
      },
    );
    // A mark; an erase, a header of five words and the hand-over; a mark.
    expect(operations).toBe(9);
  });
});
