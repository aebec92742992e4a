// The names of protocol 1 that the manual shows. A release may add to them.
// Other tests pin what needs their set-up: `link=usb` and the code `detach` in usb.test.js, the
// states `damaged` and `newer` in device-key.test.js, and most codes in protocol.test.js.
import { expect, test } from "vitest";
import { seeded, toHex } from "../support/bytes.js";
import { emulatorPaths } from "../support/paths.js";
import { seedFor, signed } from "../support/signed.js";
import { emulated, hostFirmware, openTerminal } from "./support/terminal.js";

const stateful = "XMSS-SHA2_2_192+SIMPLE+PRE";
const stateless = "SLH-DSA-SHA2-n16-h2-d1-a3-k5-w4";

const whole = expect.stringMatching(/^\d+$/);
const text = expect.stringMatching(/./);
const hex = (bytes) => expect.stringMatching(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));
const cost = { cycles: whole, stack: whole, work: whole };

function parse(line) {
  const fields = [...line.matchAll(/ (\w+)=(?:"([^"]*)"|(\S*))/g)];
  return {
    word: line.split(" ")[0],
    ...Object.fromEntries(fields.map(([, key, quoted, bare]) => [key, quoted ?? bare])),
  };
}

/** Gives the last line of a command's answer, with the parts that the board `sent` and `needed`. */
async function open(program = emulated) {
  const { type } = await openTerminal(...program);
  return async (command, parts = {}) => {
    const [sent, needed] = [{}, new Set()];
    for (let input = command; ;) {
      const lines = (await type(Buffer.from(`${input}\n`, "latin1"))).split("\n").map(parse);
      for (const { part, offset, data } of lines.filter(({ word }) => word === "output")) {
        sent[part] ??= "";
        expect([2 * offset, data.length <= 256]).toEqual([sent[part].length, true]);
        sent[part] += data;
      }
      const last = lines.at(-1);
      if (last.word !== "need") return { ...last, sent, needed: [...needed].sort() };
      needed.add(last.part);
      input = `data ${toHex(parts[last.part].subarray(+last.offset).subarray(0, +last.bytes))}`;
    }
  };
}

test("hello, clock and help", async () => {
  const ask = await open();
  expect(await ask("hello tag=7")).toMatchObject({
    word: "hello",
    firmware: "leafsign",
    protocol: "1",
    tag: "7",
    board: "stm32f4discovery",
    chip: "STM32F407",
    id: hex(12),
    clock: "24000000",
    oscillator: "hse",
    waits: "0",
    clocks: "24,96,168",
    link: "usart",
    usb: "yes",
    rng: "yes",
    counter: "cycles",
    memory: whole,
    seeds: "fixed",
    compiler: text,
    flags: text,
    commit: text,
  });
  for (const [word, mhz] of Object.entries({ full: 168, 96: 96, 24: 24 })) {
    const hello = { word: "hello", tag: "8", clock: `${mhz}000000` };
    expect(await ask(`clock ${word} tag=8`)).toMatchObject(hello);
  }
  const { type } = await openTerminal(...hostFirmware);
  expect(parse(await type("hello\n"))).toMatchObject({ counter: "none", usb: "no" });
  expect((await type("help\n")).match(/(?<=^help usage=")\w+/gm)).toEqual(
    expect.arrayContaining(["hello", "help", "clock", "bench", "verify", "keygen", "sign", "key"]),
  );
});

test("bench", async () => {
  const ask = await open();
  const options = "runs=2 traversal=cache kernels=portable counts=1";
  const numbers = "min mean max rest hashes compressions steps stack work".split(" ");
  expect(await ask(`bench ${stateful} sign ${options}`)).toMatchObject({
    word: "result",
    algorithm: stateful,
    operation: "sign",
    runs: "2",
    traversal: "cache",
    kernels: "portable",
    seeds: "fixed",
    ...Object.fromEntries(numbers.map((key) => [key, whole])),
    digest: hex(32),
  });
  for (const [algorithm, operation, traversal] of [
    [stateful, "keygen", "bds"],
    [stateful, "load", "bds"],
    [stateful, "sign-uncached", "none"],
    [stateful, "verify", "none"],
    ["SHA256", "compress", "none"],
    ["SHA256", "hash", "none"],
  ]) {
    expect(
      await ask(`bench ${algorithm} ${operation} runs=1 traversal=${traversal} kernels=tuned`),
    ).toMatchObject({ word: "result", operation, traversal });
  }
  const tries = new Uint8Array(4);
  expect((await ask(`bench ${stateless} verify runs=1 tries=4`, { tries })).needed).toEqual([
    "tries",
  ]);
});

test("keygen, and sign and verify with a stateful key", async () => {
  const ask = await open();
  const { publicKey: key, message, signature } = signed(stateful, { index: 2n });
  const parts = { key, message, signature, seed: seedFor(stateful), index: Uint8Array.of(2) };
  expect(await ask(`keygen ${stateful} seed=72 kernels=portable`, parts)).toMatchObject({
    word: "done",
    ...cost,
    sent: { key: toHex(key) },
  });
  expect(await ask(`sign ${stateful} seed=72 message=300 index=1`, parts)).toMatchObject({
    word: "done",
    ...cost,
    sent: { signature: toHex(signature) },
  });
  const verify = `verify ${stateful} key=${key.length} signature=${signature.length}`;
  for (const [valid, size] of Object.entries({ yes: 300, no: 299 })) {
    const verdict = { word: "verdict", valid, ...cost };
    expect(await ask(`${verify} message=${size} kernels=portable`, parts)).toMatchObject(verdict);
  }
});

const [context, random] = [seeded("context", 3), seeded("random", 16)];

test.for([
  ["context=3 prehash=SHA2-256 internal=0", { context, preHash: "SHA2-256" }],
  ["internal=1", { internal: true }],
])("sign, verify and key sign with %s", async ([words, mode]) => {
  const ask = await open();
  const { publicKey: key, message, signature } = signed(stateless, mode);
  const hedged = signed(stateless, { ...mode, random, deterministic: false }).signature;
  const parts = { key, message, signature, context, random, seed: seedFor(stateless) };
  const sign = `sign ${stateless} seed=48 message=300 kernels=tuned ${words}`;
  for (const [hedging, expected] of [
    ["random=0 deterministic=1", signature],
    ["random=16 deterministic=0", hedged],
  ]) {
    expect((await ask(`${sign} ${hedging}`, parts)).sent).toEqual({ signature: toHex(expected) });
  }
  const verify = `verify ${stateless} key=32 signature=${signature.length} message=300 ${words}`;
  expect((await ask(verify, parts)).valid).toBe("yes");

  const made = (await ask(`key generate ${stateless}`)).sent;
  const { sent } = await ask(`key sign message=300 ${words}`, parts);
  const own = { key: Buffer.from(made.key, "hex"), signature: Buffer.from(sent.signature, "hex") };
  expect((await ask(verify, { ...parts, ...own })).valid).toBe("yes");
});

test("key, and the code exhausted", async () => {
  const ask = await open();
  const made = await ask(`key generate ${stateful}`);
  expect(made).toMatchObject({
    word: "key",
    state: "ready",
    algorithm: stateful,
    id: hex(8),
    height: "2",
    used: "0",
    left: "4",
    sent: { key: hex(52) },
  });
  expect(await ask("key status")).toEqual(made);
  for (const index of "0123") {
    expect(await ask("key sign message=0")).toMatchObject({ word: "done", index, ...cost });
  }
  const refusal = { word: "error", code: "exhausted", message: text };
  expect(await ask("key sign message=0")).toMatchObject(refusal);
  expect(await ask(`key erase ${made.id}`)).toMatchObject({ word: "key", state: "none" });
});

test("the code random, and the oscillator hsi", async () => {
  const ask = await open([emulatorPaths.emulator, ["--dead-crystal", emulatorPaths.firmware]]);
  expect((await ask("hello")).oscillator).toBe("hsi");
  expect((await ask(`key generate ${stateful}`)).code).toBe("random");
});

test("the code flash, which comes with no byte of a signature", async () => {
  const ask = await open(hostFirmware);
  await ask(`key generate ${stateful}`);
  const { code, sent } = await ask("\xfdkey sign message=0");
  expect({ code, sent }).toEqual({ code: "flash", sent: {} });
});

test("the code argument, for a message that changes between its two passes", async () => {
  const ask = await open();
  let pass = 0;
  const parts = {
    seed: seedFor(stateless),
    get message() {
      return Uint8Array.of(pass++);
    },
  };
  const { code, sent } = await ask(`sign ${stateless} seed=48 message=1 deterministic=1`, parts);
  expect({ code, sent }).toEqual({ code: "argument", sent: {} });
});
