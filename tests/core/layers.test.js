import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/paths.js";
import { scratchFolder } from "../support/scratch.js";

const check = (...folder) =>
  spawnSync(process.execPath, [join(root, "scripts/check-core-layers.js"), ...folder], {
    encoding: "utf8",
  });

test("the core's includes point one way", () => {
  expect(check()).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["a later layer", "util/new.c", '#include "merkle/tree.h"', ":1: util may not include"],
  ["a relative path", "hash/new.c", '#include "../arch/arch.h"', ":1: hash may not include"],
  ["angle brackets", "merkle/new.c", "#include <arch/arch.h>", ":1: merkle may not include"],
  ["another scheme", "schemes/lms/new.c", '#include "schemes/xmss/params.h"', ":1: schemes/lms"],
  ["a folder's own child", "arch/new.h", '#include "arch/x86/cpu.h"', ":1: arch may not include"],
  ["#ifdef in a scheme", "schemes/slh/new.c", "#ifdef HBS_ARCH_LANES", ":1: schemes/slh is the"],
  ["#ifndef in merkle", "merkle/new.h", "#ifndef HBS_PORTABLE", ":1: merkle is the same"],
  ["a folder without a layer", "extra/new.c", "", ": add its folder"],
])("the check refuses %s", (_, file, text, fault) => {
  const core = scratchFolder();
  cpSync(join(root, "core"), core, { recursive: true });
  mkdirSync(dirname(join(core, file)), { recursive: true });
  writeFileSync(join(core, file), `${text}\n`);
  const { status, stderr } = check(core);
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(`core/${file}${fault}`)]);
  expect(status).toBe(1);
});
