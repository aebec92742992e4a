// The emulated board as a child process. `make` builds it; the npm package does not carry it.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { type BoardName, boardNames } from "../../lab/board/boards.js";
import type { Link } from "../../lab/board/link.js";
import { systemCause } from "../../lib/disk/files.js";
import { inPackage } from "../common/package-path.js";

export interface EmulatorPaths {
  emulator: string;
  /** Default: the board's image in build/firmware. */
  firmware?: string;
  /** Default: the first of `boardNames`. */
  board?: BoardName;
}

export function firmwarePath({ firmware, board = boardNames[0] }: EmulatorPaths): string {
  return firmware ?? inPackage(`build/firmware/${board}.elf`);
}

export function addEmulatorOptions(command: Command): void {
  const emulator = "build/emulator";
  command
    .addOption(
      new Option("--emulator <file>", "the emulator").default(inPackage(emulator), emulator),
    )
    .addOption(
      new Option("--board <name>", `the board to emulate (default: ${boardNames[0]})`).choices(
        boardNames,
      ),
    )
    .option("--firmware <file>", "its image (default: build/firmware/BOARD.elf)");
}

/** Why the emulated board cannot start, or `undefined` if it can. */
export function whyNoEmulator(paths: EmulatorPaths): string | undefined {
  const missing = [paths.emulator, firmwarePath(paths)].find((path) => !existsSync(path));
  return missing === undefined
    ? undefined
    : `the emulated board needs ${missing}: run make in a clone of leafsign, and use the ` +
        "command from there or pass --emulator and --firmware";
}

const maxComplaintLength = 4096;

export function startEmulator(paths: EmulatorPaths, flags: string[] = []): Link {
  const board = paths.board === undefined ? [] : ["--board", paths.board];
  const child = spawn(resolve(paths.emulator), [...board, ...flags, resolve(firmwarePath(paths))]);
  let complaint = "";
  // Listen first: without free file descriptors the child has no streams, but still emits this.
  child.on("error", (error) => (complaint = `cannot run ${paths.emulator}: ${systemCause(error)}`));
  if (!(child.stdout as unknown)) throw new Error("cannot run the emulator: too many open files");
  const output = child.stdout[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(-maxComplaintLength);
  });
  // Writing fails if the emulator has ended. `read` reports why it did.
  child.stdin.on("error", () => undefined);
  const exited = new Promise((done) => child.on("exit", done));
  const ended = new Promise((done) => child.on("close", done));

  return {
    emulated: true,
    async read() {
      const { value } = await output.next();
      if (value) return value;
      await ended;
      if (complaint !== "") throw new Error(complaint.trim());
      return undefined;
    },
    write: (bytes) =>
      new Promise((taken) => {
        child.stdin.write(bytes, () => {
          taken();
        });
      }),
    async close() {
      if (child.kill()) await exited;
    },
  };
}
