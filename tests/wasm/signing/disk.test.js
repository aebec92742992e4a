// The steps on the file system, when the system refuses them.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { afterEach, expect, test, vi } from "vitest";
import { makeFolder, retryingOnWindows } from "../../../dist/esm/lib/disk/files.js";
import { StateFile } from "../../../dist/esm/lib/stores/file/state-file.js";
import { scratchFile } from "../../support/scratch.js";

const systemError = (code) => Object.assign(new Error(code), { code });

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

test.each([
  ["on Linux", "linux", "EBUSY", 0],
  ["if its error would last", "win32", "ENOSPC", 0],
  ["after ten seconds", "win32", "EBUSY", 10_001],
])("a step is not tried again %s", async (_, platform, code, elapsed) => {
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  const step = vi.fn().mockImplementationOnce(async () => {
    now.mockReturnValue(elapsed);
    throw systemError(code);
  });
  await expect(retryingOnWindows(step)).rejects.toMatchObject({ code });
});

test.each([
  ["that is forbidden", "EACCES", () => scratchFile("folder")],
  ["on a drive that is missing", "ENOENT", () => "/"],
])("a folder %s is given up at once", async (_, code, path) => {
  vi.spyOn(fs.promises, "mkdir").mockRejectedValueOnce(systemError(code)).mockResolvedValue();
  syncBuiltinESMExports();
  await expect(makeFolder(path())).rejects.toMatchObject({ code });
});

test("a state file is never written too large to be read again", async () => {
  const file = new StateFile(scratchFile("state"), { magic: "ANYSTATE", encode: (all) => [all] });
  await expect(file.update(() => new Uint8Array(16 * 1024 * 1024))).rejects.toThrow(/would have/);
  expect(fs.existsSync(file.path)).toBe(false);
});
