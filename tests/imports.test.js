// Each rule of .dependency-cruiser.js must be able to fail.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { root } from "./support/paths.js";

/** A file, what it imports, and the rule that this breaks. */
const violations = [
  ["wasm/src/lib/a/up.ts", "../../lab/b/leaf.js", "against-the-layers"],
  ["wasm/src/lab/c/up.ts", "../../cli/d/leaf.js", "against-the-layers"],
  ["wasm/src/lab/c/page.ts", "../../../../web/src/ui/leaf", "package-imports-dashboard"],
  ["wasm/src/lib/a/index-user.ts", "../index.js", "subfolder-imports-parent"],
  ["web/src/worker/up.ts", "../ui/leaf", "against-the-layers"],
  ["web/src/verify/sideways.ts", "../compare/leaf", "against-the-layers"],
  ["web/src/unlisted/any.ts", "../ui/leaf", "folder-without-a-layer"],
  ["web/src/app/cli.ts", "@leafsign/cli", "dashboard-imports-cli"],
  ["web/src/app/deep.ts", "@leafsign/lab/b/leaf", "past-the-index"],
  ["web/plugins/deep.ts", "../../dist/esm/lab/b/leaf.js", "past-the-index"],
  ["tests/web/deep.js", "../../dist/esm/lab/b/leaf.js", "past-the-index"],
  ["bench-data/scripts/deep.js", "../../dist/esm/lab/b/leaf.js", "past-the-index"],
  ["web/src/board/bench/parent.ts", "../leaf", "subfolder-imports-parent"],
  ["web/src/app/typo.ts", "@leafsign/missing", "unresolved"],
];

const allowed = [
  ["web/src/app/index-user.ts", "@leafsign/lab"],
  ["web/src/app/down.ts", "../ui/leaf"],
  ["web/src/board/child.ts", "./bench/leaf"],
  ["wasm/src/cli/e/down.ts", "../../lab/b/leaf.js"],
];

const cycle = [
  ["wasm/src/lib/x/one.ts", "../y/leaf.js"],
  ["wasm/src/lib/y/other.ts", "../x/leaf.js"],
];

const leaves = [
  ...["lib", "lab", "cli"].map((folder) => `wasm/src/${folder}/index.ts`),
  ...["lib/x", "lib/y", "lab/b", "cli/d"].map((folder) => `wasm/src/${folder}/leaf.ts`),
  ...["ui", "compare", "board", "board/bench"].map((folder) => `web/src/${folder}/leaf.ts`),
  "dist/esm/lab/b/leaf.js",
];

let report;

beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), "leafsign-imports-"));
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  for (const path of leaves) write(path, "export const value = 0;");
  for (const [path, imported] of [...violations, ...allowed, ...cycle]) {
    write(path, `export { value } from "${imported}";`);
  }
  for (const path of ["tsconfig.json", "web/tsconfig.json"]) {
    cpSync(join(root, path), join(folder, path));
  }
  const program = join(root, "node_modules/.bin/depcruise");
  const options = ["--metrics", "--config", join(root, ".dependency-cruiser.js")];
  const sources = ["wasm", "web", "tests", "bench-data"];
  report = spawnSync(program, [...options, ...sources], { cwd: folder, encoding: "utf8" });
  return () => rmSync(folder, { recursive: true });
});

test.each(violations)("%s may not import %s", (path, _, rule) => {
  expect(report.stdout).toContain(`error ${rule}: ${path} →`);
});

test("two folders may not import each other", () => {
  expect(report.stdout).toMatch(/error folders-import-each-other: wasm\/src\/lib\/[xy] →/);
});

test.each(allowed)("%s may import %s", (path) => {
  expect(report.stdout).not.toContain(path);
});

test("a violation fails the command", () => {
  expect(report.status).toBeGreaterThan(0);
});
