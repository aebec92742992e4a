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
