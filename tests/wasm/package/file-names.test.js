// Windows and macOS ignore case in file names.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { root } from "../../support/paths.js";

/** An import without an extension can mean a folder, or a module of any kind. */
function clashesIn(files) {
  const names = files.flatMap((file) => [
    ...file.split("/").map((_, i, parts) => parts.slice(0, i + 1).join("/")),
    file.replace(/(\.d)?\.([cm]?[jt]sx?|json)$/, ""),
  ]);
  const spellings = new Map();
  for (const name of new Set(names)) {
    spellings.set(name.toLowerCase(), [...(spellings.get(name.toLowerCase()) ?? []), name]);
  }
  return [...spellings.values()].filter((each) => each.length > 1);
}

test("no two files, folders or modules have names that differ only by case", () => {
  const listing = execFileSync("git", ["ls-files", "-z"], { cwd: root, encoding: "utf8" });
  expect(listing).toContain("package.json");
  expect(clashesIn(listing.split("\0"))).toEqual([]);
});

test.for([
  ["a/NOTICE", "a/notice"],
  ["A/one.c", "a/two.c"],
  ["a/Examples.tsx", "a/examples.ts"],
  ["a/Chart.tsx", "a/chart/index.ts"],
])("%s would clash with %s", (files) => {
  expect(clashesIn(files)).toHaveLength(1);
});
