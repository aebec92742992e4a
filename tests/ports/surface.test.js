// What the manual shows of the C core keeps working. surface.txt lists it, with the types it needs.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectText, root } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";
import { buildSurface, headerSurface, includeFolder, publicHeaders } from "./surface.js";

const without = (lines, others) => lines.filter((line) => !others.includes(line));

const recorded = projectText("tests/ports/surface.txt").trimEnd().split("\n");
const current = [
  ...publicHeaders.flatMap((name) => headerSurface(includeFolder, name)),
  ...buildSurface(),
];

const namesIn = (text) => [...new Set(text.match(/\b(hbs|HBS)_\w+\b(?![.*])/g))];
const subjectsOf = (lines) => lines.map((line) => line.split(/:? /)[2]);

const manual = readdirSync(join(root, "docs"), { recursive: true })
  .filter((page) => page.endsWith(".md") && page !== "architecture.md")
  .map((page) => projectText(`docs/${page}`))
  .join("\n");

test("nothing that the manual has shown is gone or changed", () => {
  expect(
    without(recorded, current),
    "Programs depend on these lines of tests/ports/surface.txt. Restore them in the core",
  ).toEqual([]);
});

test("every C name in the manual is recorded", () => {
  const shown = namesIn(manual);
  expect(shown).toContain("hbs_verify");
  // The page on security names this marker to explain a test.
  expect(
    without(shown, subjectsOf(recorded)),
    "Add the lines of these names to tests/ports/surface.txt",
  ).toEqual(["hbs_declassify"]);
});

test("every value of an enum is written out", () => {
  expect(current.filter((line) => line.includes("not written out"))).toEqual([]);
});

test("the core defines every function and constant, but for the user's hardware", () => {
  const symbols = execFileSync("nm", ["-j", "--defined-only", "build/test/one-file/host.o"], {
    cwd: root,
    encoding: "utf8",
  });
  const declared = current.join("\n").match(/(?<= (function|constant) )\w+/g);
  expect(without(declared, symbols.split("\n"))).toEqual([
    "hbs_hardware_sha256_block",
    "hbs_hardware_sha256",
  ]);
});

test("the version is the package's", () => {
  const numbers = projectText("core/include/hbs.h").match(/(?<=^#define HBS_VERSION_\w+ )\d+/gm);
  expect(numbers.join(".")).toBe(JSON.parse(projectText("package.json")).version);
});

test.each([
  ["a parameter", "hbs_index_from_u64(uint64_t", "hbs_index_from_u64(uint32_t", 1],
  ["a value", "HBS_TRAVERSAL_CACHE = 2", "HBS_TRAVERSAL_CACHE = 3", 1],
  ["a lost descriptor", " hbs_xmss_signing,", "", 1],
  ["a field's name", "bool deterministic;", "bool fixed;", 1],
  ["nothing for a new field", "bool deterministic;", "bool more, deterministic;", 0],
  ["nothing for a private field", "bool has_signed;", "int has_signed;", 0],
  ["nothing for a call that the manual omits", "hbs_sign_head(", "hbs_sign_start(", 0],
])("the record shows %s", (_, old, edited, lost) => {
  const folder = scratchFolder();
  cpSync(includeFolder, folder, { recursive: true });
  const text = projectText("core/include/hbs_sign.h");
  expect(text).toContain(old);
  writeFileSync(join(folder, "hbs_sign.h"), text.replace(old, edited));
  const before = recorded.filter((line) => line.startsWith("hbs_sign.h "));
  const after = headerSurface(folder, "hbs_sign.h");
  expect(without(before, after)).toHaveLength(lost);
});
