// Nothing in a name can steer the terminal, or reverse the text around it.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { toCsv } from "../../dist/esm/lab/bench/csv.js";
import { signed } from "../support/signed.js";
import { folderWith } from "./formats/harness.js";

const name = "é\x1b\x7f\x9b\u061c\u200f\u2028\u2029\u202e\u2066.bin";
const shown = String.raw`é\x1b\x7f\x9b\u061c\u200f\u2028\u2029\u202e\u2066.bin`;
const plain = /^[ -~é\n]+$/;

function run(line) {
  const { publicKey, signature, message } = signed("LMS-SHA256-H5-W1");
  const { stdout, stderr } = folderWith({ k: publicKey, s: signature, [name]: message }).leafsign(
    line,
  );
  return stdout + stderr;
}

test.each([
  ["a verdict", `verify --key k --signature s ${name}`],
  ["an error", `verify --key missing${name} k`],
  ["an unknown command", name],
  ["an unknown option", `verify --key k k --${name}`],
  ["a bad choice", `convert --to ${name} k`],
])("%s shows it escaped", (_, line) => {
  const output = run(line);
  expect(output).toMatch(plain);
  expect(output).toContain(shown);
});

test("JSON escapes it, and parses to the very name", () => {
  const output = run(`verify --json --key k --signature s ${name}`);
  expect(output).toMatch(plain);
  expect(JSON.parse(output).file).toBe(name);
});

test("a status line shows it escaped", () => {
  const input = `
    import { showStatus } from "${new URL("../../dist/esm/cli/common/output.js", import.meta.url)}";
    process.stderr.isTTY = true;
    showStatus(${JSON.stringify(name)});`;
  const { stderr } = spawnSync(process.execPath, ["--input-type=module"], { input });
  expect(String(stderr)).toBe(`\r\x1b[K${shown}`);
});

test("CSV leaves it out", () => {
  expect(toCsv([{ platform: { board: name } }], false)).toContain("é?????????.bin");
});

test("a progress bar is drawn on a terminal, and erased before the next line", () => {
  const common = new URL("../../dist/esm/cli/common", import.meta.url);
  const input = `
    import { setTimeout } from "node:timers/promises";
    import { printNote } from "${common}/output.js";
    import { progressBar } from "${common}/progress.js";
    Object.assign(process.stderr, { isTTY: true, columns: 80 });
    const report = progressBar("Work");
    report({ done: 0, total: 2 });
    await setTimeout(600);
    report({ done: 1, total: 2 });
    await import("cli-progress");
    await setTimeout(100);
    report({ done: 1, total: 2 });
    printNote("next");`;
  const options = { input, cwd: new URL(".", import.meta.url), timeout: 60_000 };
  const { stderr, status } = spawnSync(process.execPath, ["--input-type=module"], options);
  expect(status, "the bar's timer must not keep the process alive").toBe(0);
  expect(String(stderr)).toMatch(/Work \[#{12}\.{12}\] 50%, about \d+ seconds? left/);
  expect(String(stderr).endsWith("\r\x1b[Knext\n")).toBe(true);
});
