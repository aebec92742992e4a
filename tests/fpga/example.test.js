// The example on a model of its board, fed by the commands of the manual.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { flipped, seeded } from "../support/bytes.js";
import { root } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";
import { signed } from "../support/signed.js";
import { withWord } from "./support.js";

const cwd = scratchFolder(afterAll);
const script = (name, ...words) =>
  spawnSync(process.execPath, [join(root, "fpga/example", name), ...words], {
    cwd,
    encoding: "utf8",
  });

const release = signed("HSS-SHA256-H5-W4-H5-W2", { message: seeded("image", 3001) });
let flash;

beforeAll(() => {
  for (const [name, bytes] of Object.entries(release)) writeFileSync(join(cwd, name), bytes);
  writeFileSync(join(cwd, "key.hex"), script("key-rom.js", "publicKey").stdout);
  script("pack.js", "signature", "message", "packed");
  flash = readFileSync(join(cwd, "packed"));
});

/** What becomes of the system at power-up, and again after the button. */
function boot(bytes) {
  writeFileSync(join(cwd, "flash"), bytes);
  const output = execFileSync(join(root, "build/test/fpga-board"), ["flash"], { cwd });
  return String(output).match(/^\w+/gm);
}

test("a signed image is released", () => {
  expect(boot(flash)).toEqual(["released", "released"]);
});

test.each([
  ["a changed image", () => flipped(flash, -1)],
  ["a changed signature", () => flipped(flash, 100)],
  ["a shorter image", () => withWord(flash, 4, release.message.length - 1)],
  ["an empty image", () => withWord(flash, 4, 0)],
  ["an image length that wraps", () => withWord(flash, 4, 2 ** 24 + release.message.length)],
  ["a signature length that wraps", () => withWord(flash, 0, 2 ** 24 + release.signature.length)],
  ["an erased flash", () => Buffer.alloc(0)],
])("%s is held", (_, damaged) => {
  expect(boot(damaged())).toEqual(["held", "held"]);
});

test.each([
  [["key-rom.js", "signature"], /not a raw LMS or HSS public key/],
  [["pack.js", "signature", "message"], /usage/],
  [["pack.js", "packed", "message", "out"], /too long/],
  [["pack.js", "signature", "message", "message"], /exists/],
])("%j is refused", (words, reason) => {
  expect(script(...words)).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
});
