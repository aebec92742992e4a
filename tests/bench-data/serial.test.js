// `leafsign bench --target serial`, through the serialport package and a pseudo-terminal.
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { openSerial } from "../../dist/esm/cli/links/serial.js";
import { seeded } from "../support/bytes.js";
import { scratchFile } from "../support/scratch.js";
import { serialLine } from "./serial-line.js";
import { bench, emulate, parseLines } from "./support.js";

const algorithms = ["LMS-SHA256_192-H5-W1", "LMS-SHA256_192-H10-W2", "LMS-SHA256_192-H15-W1"];
const plan = `--algorithm ${algorithms.join(" ")} --operation verify --runs 2 --json`;

const over = (line, words, ...more) =>
  bench(`--target serial --port ${line.port} ${words}`, ...more);

let expected;
beforeAll(async () => {
  expected = await emulate(
    algorithms.map((algorithm) => ({ algorithm, operation: "verify", runs: 2 })),
  );
});

test("a good line gives the emulator's records, and they still say emulated", async () => {
  const { status, stdout } = await over(await serialLine(), plan);
  expect({ status, records: parseLines(stdout) }).toEqual({ status: 0, records: expected });
  expect(expected.map(({ source }) => source)).toEqual(Array(3).fill("emulated"));
});

test("--clock full holds for its own run alone", async () => {
  const line = await serialLine();
  const first = async (words) => parseLines((await over(line, words)).stdout)[0];
  const fast = await first(`${plan} --clock full`);
  expect(fast.platform).toMatchObject({ clockHz: 168e6, waitStates: 5 });
  expect(fast.cycles.mean).toBeGreaterThan(expected[0].cycles.mean);
  expect(await first(plan)).toEqual(expected[0]);
});

test("a port that is in use, missing or not named is explained", async () => {
  const line = await serialLine();
  const link = await openSerial(line.port);
  expect((await over(line, plan)).stderr).toMatch(/another program is using it/);
  await link.close();
  expect((await over({ port: scratchFile("tty") }, plan)).stderr).toMatch(/no such port/);
  expect((await bench(`--target serial ${plan}`)).stderr).toMatch(/--port; (none was )?found/);
});

test("Ctrl-C stops the board too, and keeps what is finished", async () => {
  const line = await serialLine();
  const running = over(
    line,
    "--algorithm LMS-SHA256_192-H5-W1 LMS-SHA256-H25-W4 --operation keygen --json",
  );
  let boardStopped = false;
  line.fromBoard = (text) => {
    if (text.startsWith("progress done=1 total=33554433")) running.child.kill("SIGINT");
    boardStopped ||= text.startsWith("error code=cancelled");
    return text;
  };
  const { status, stdout, stderr } = await running;
  expect({ status, boardStopped }).toEqual({ status: 2, boardStopped: true });
  expect(parseLines(stdout)).toHaveLength(1);
  expect(stderr).toBe(
    "leafsign: LMS-SHA256-H25-W4 keygen: cancelled (1 of 2 finished, and kept)\n",
  );
});

/** Each takes a line, a place in it before its end, and some seeded bytes. */
const spoilers = {
  noise: (text, at, bytes) => text.slice(0, at) + String.fromCharCode(...bytes) + text.slice(at),
  "a changed digit": (text, at) =>
    text.replace(/(?<==)\d/, (digit) => (Number(digit) + 1 + (at % 9)) % 10),
  "half a line": (text, at) => `${text.slice(0, at)}\r\n`,
  "lost bytes": (text, at, [count]) => text.slice(0, at) + text.slice(at + 1 + (count % 8)),
};

const faults = [
  ...Object.entries(spoilers).flatMap(([name, spoil]) => [
    {
      name: `${name} from the board`,
      way: "fromBoard",
      spoil,
      cause: /was garbled: check the cable|stopped answering/,
    },
    {
      name: `${name} to the board`,
      way: "toBoard",
      spoil,
      cause: /the board says: |stopped answering|part of the command was lost/,
    },
  ]),
  { name: "a lost line", way: "fromBoard", spoil: () => "", cause: /line from the board was lost/ },
  { name: "a reset", way: "fromBoard", act: "reset", cause: /the board was reset/ },
  {
    name: "a pulled cable",
    way: "fromBoard",
    act: "unplug",
    cause: /connection to the board was lost: .* unplugged/,
  },
];

describe.each(process.env.LEAFSIGN_SLOW ? [1, 2, 3] : [1])("with seed %i", (seed) => {
  test.each(faults)(
    "$name ends the run, with the results so far",
    async ({ name, way, spoil, act, cause }) => {
      const [victim, word, place, ...bytes] = seeded(`${name} ${seed}`, 9);
      const finished = 1 + (victim % 2);
      const target = way === "toBoard" ? "bench" : ["progress", "result"][word % 2];
      const line = await serialLine();
      let commands = 0;
      let struck = false;
      const strike = (text) => {
        if (struck || commands !== finished + 1 || !text.startsWith(target)) return text;
        struck = true;
        if (!act) return spoil(text, 1 + (place % (text.length - 12)), bytes);
        line[act]();
        return "";
      };
      if (way === "fromBoard") line.fromBoard = strike;
      line.toBoard = (text) => {
        if (text.startsWith("bench")) commands++;
        return way === "toBoard" ? strike(text) : text;
      };

      const saved = scratchFile("run.jsonl");
      const { status, stdout, stderr } = await over(line, `${plan} --timeout 20 --save`, saved);
      expect({ struck, status }).toEqual({ struck: true, status: 2 });
      expect(stderr).toMatch(
        new RegExp(
          `^leafsign: ${algorithms[finished]} verify: .*\\(${finished} of 3 finished, and kept\\)\n$`,
        ),
      );
      expect(stderr).toMatch(cause);
      expect(parseLines(stdout)).toEqual(expected.slice(0, finished));
      expect(readFileSync(saved, "utf8")).toBe(stdout);
    },
  );
});

test("a line that goes dead is given up after --timeout", async () => {
  const line = await serialLine();
  line.toBoard = (text) => (text.startsWith("bench") ? "" : text);
  expect(await over(line, `${plan} --timeout 3`)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/the board stopped answering/),
  });
});

test.each(["traversal", "kernels"])(
  "a command cut off before its %s gives no figure",
  async (key) => {
    const line = await serialLine();
    line.toBoard = (text) => text.replace(new RegExp(` ${key}=.*`), "");
    const other = key === "traversal" ? "--traversal cache" : "--kernels portable";
    expect(
      await over(line, `--algorithm ${algorithms[0]} --operation sign --runs 2 ${other}`),
    ).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/part of the command was lost/),
    });
  },
);
