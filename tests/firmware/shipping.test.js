// How the images reach a board: in the npm package, and through `make flash`.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectText, root } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";
import { boardNames } from "./support/boards.js";
import { emulate } from "./support/emulated.js";

test("the packed package has every image, which runs, and libopencm3's licence", async () => {
  const cwd = scratchFolder();
  // Without its scripts, since packing would rebuild dist under the other tests.
  const manifest = JSON.parse(projectText("package.json"));
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  cpSync(join(root, ".gitignore"), join(cwd, ".gitignore"));
  cpSync(join(root, "dist/firmware"), join(cwd, "dist/firmware"), { recursive: true });
  const tarball = execFileSync("npm", ["pack", "--silent"], { cwd, encoding: "utf8" }).trim();
  execFileSync("tar", ["-xzf", tarball], { cwd });

  const packed = (name) => join(cwd, "package/dist/firmware", name);
  for (const board of boardNames) {
    const firmware = packed(`${board}.bin`);
    expect(
      readFileSync(firmware).equals(readFileSync(join(root, `build/firmware/${board}.bin`))),
    ).toBe(true);
    expect((await emulate({ board, firmware })).info).toMatchObject({ board, onCrystal: true });
  }
  expect(readFileSync(packed("NOTICE"), "utf8")).toMatch(/libopencm3.*Lesser General Public/s);
  expect(readFileSync(packed("COPYING.LGPL3"), "utf8")).toContain("LESSER GENERAL PUBLIC LICENSE");
  expect(readFileSync(packed("COPYING.GPL3"), "utf8")).toContain("GNU GENERAL PUBLIC LICENSE");
});

/** Runs the script with only these tools, each of which prints its text. */
function flash(board, tools, image = "image.bin") {
  const folder = scratchFolder();
  const bash = execFileSync("sh", ["-c", "command -v bash"], { encoding: "utf8" }).trim();
  symlinkSync(bash, join(folder, "bash"));
  symlinkSync(process.execPath, join(folder, "node"));
  for (const [name, text] of Object.entries(tools)) {
    writeFileSync(join(folder, name), `#!${bash}\necho "${text}"\n`, { mode: 0o755 });
  }
  const options = { env: { PATH: folder }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(
    join(root, "scripts/flash.sh"),
    [board, image],
    options,
  );
  return `${status}: ${stdout}${stderr}`;
}

const inDfuMode = "Found DFU: [0483:df11]";

test.each([
  [
    "nucleo-f411re",
    { "st-flash": "ran", openocd: "" },
    /^0: st-flash .* image.bin 0x08000000\nran/,
  ],
  ["stm32f4discovery", { openocd: "ran" }, /^0: openocd .*program image.bin .*0x08000000\nran/],
  ["blackpill-f411", { "dfu-util": inDfuMode, "st-flash": "" }, /^0: dfu-util .*0x08000000:leave/],
  ["blackpill-f411", { "dfu-util": "", "st-flash": "ran" }, /^0: st-flash .*ran.*not in DFU mode/s],
  ["blackpill-f411", { "dfu-util": "" }, /^1: .*hold BOOT0/],
  ["blackpill-f411", {}, /^1: Install dfu-util/],
  ["nucleo-f446re", { "dfu-util": inDfuMode }, /^1: Install st-flash/],
])("flashing %s with %o", (board, tools, expected) => {
  expect(flash(board, tools)).toMatch(expected);
});

test("flashing an unknown board lists the known ones", () => {
  expect(flash("uno", {}, "")).toMatch(/^1: There is no board uno.*blackpill-f411 nucleo/);
});
