// In the bundle, serialport calls this in place of node-gyp-build. The package has the native
// drivers of all platforms as one archive, and Node can load one only from a file.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { decode } from "cborg";
import loadPrebuild from "node-gyp-build";
import { inPackage } from "../common/package-path.js";

interface Driver {
  /** Such as "linux-x64". */
  platform: string;
  name: string;
  bytes: Uint8Array;
}

const prefix = "leafsign-serial-";
const minute = 60_000;

function removeIfUnused(folder: string, age: number): void {
  try {
    if (age === 0 || Date.now() - fs.statSync(folder).mtimeMs > age) {
      fs.rmSync(folder, { recursive: true });
    }
  } catch {
    // Windows cannot delete a driver that a process has loaded. A later run does.
  }
}

export default function loadDriver(): unknown {
  const archive = fs.readFileSync(inPackage("dist/cjs/serial/drivers.br"));
  const folder = fs.mkdtempSync(join(tmpdir(), prefix));
  try {
    for (const { platform, name, bytes } of decode(brotliDecompressSync(archive)) as Driver[]) {
      if (!platform.startsWith(process.platform) || !platform.includes(process.arch)) continue;
      fs.mkdirSync(join(folder, "prebuilds", platform), { recursive: true });
      fs.writeFileSync(join(folder, "prebuilds", platform, name), bytes);
    }
    return loadPrebuild(folder);
  } finally {
    removeIfUnused(folder, 0);
    const leftovers = process.platform === "win32" ? fs.readdirSync(tmpdir()) : [];
    for (const name of leftovers.filter((each) => each.startsWith(prefix))) {
      removeIfUnused(join(tmpdir(), name), minute);
    }
  }
}
