import { spawn } from "node:child_process";
import { closeSync, openSync, readFileSync, readSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import {
  bootloader,
  built,
  lastLine,
  loading,
  powerUp,
  slots,
} from "../../../bench-data/scripts/boot-board.js";
import * as make from "../../support/boot.js";
import { emulatorPaths } from "../../support/paths.js";
import { scratchFolder } from "../../support/scratch.js";

export const application = readFileSync(built("application.bin"));

export const platform = make.testKey("platform");
export const exchange = make.testKey("exchange");
export const release = make.testKey("release");

export const signers = [make.entries.platformKey(platform), make.entries.exchangeKey(exchange)];
export const firstEntries = [...signers, make.entries.imageKey(release)];

export const imageOf = (fields = {}, key = release) =>
  make.image(key, { payload: application, ...fields });

export const updateOf = (changes, fields = {}, key = exchange) =>
  make.update(key, { platform, changes, ...fields });

export const running = (version) => [
  `boot: starting version ${version}`,
  `application: running version ${version}`,
];
export const refused = (reason) => [`boot: image refused: ${reason}`, "boot: halted"];

const flashStart = 0x0800_0000;

/** Starts the emulator. Each call of the result presses its reset button, and gives what it says. */
async function keepRunning(flash, options) {
  const child = spawn(emulatorPaths.emulator, ["--flash", flash, ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const output = child.stdout[Symbol.asyncIterator]();
  async function listen() {
    let said = "";
    while (!lastLine.test(said)) {
      const { value, done } = await output.next();
      if (done) throw new Error(`the emulator ended after: ${said}`);
      said += value;
    }
    return said.split("\r\n").filter((line) => line !== "" && !line.startsWith("boot: cycles="));
  }
  await listen();
  return () => {
    child.kill("SIGUSR1");
    return listen();
  };
}

/** A board that keeps its flash for the length of the test. */
export function newBoard({ build = "lms", options = [] } = {}) {
  const folder = scratchFolder();
  const flash = join(folder, "flash");
  function atSlot(transfer, slot, bytes) {
    const file = openSync(flash, "r+");
    transfer(file, bytes, 0, bytes.length, slots[slot] - flashStart);
    closeSync(file);
    return bytes;
  }
  let reset;
  const board = {
    /** Flashes the files, by the names of their slots, and powers up. */
    boot: (files = {}, ...more) =>
      powerUp([
        ...["--flash", flash, ...options, ...more.map(String)],
        ...loading(folder, files),
        bootloader(build),
      ]),
    says: async (files) => (await board.boot(files)).lines,
    /** Far cheaper, once it has booted: the power stays on, and the slot is not erased first. */
    async saysAfterReset(slot, bytes) {
      reset ??= await keepRunning(flash, options);
      atSlot(writeSync, slot, bytes);
      return reset();
    },
    snapshot: () => readFileSync(flash),
    restore: (bytes) => writeFileSync(flash, bytes, { flag: "r+" }),
    /** Which of the two sectors start with this store. */
    sectorsWith: (store) =>
      ["store", "spareStore"].filter((slot) =>
        atSlot(readSync, slot, Buffer.alloc(store.length)).equals(store),
      ),
  };
  return board;
}
