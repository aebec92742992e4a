// Copies the modules that make has built to wasm/prebuilt, if their sources have changed.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { committedModules, hashSources, prebuilt, readStamp, root } from "./prebuilt.js";

const stampFile = join(prebuilt, "stamp.json");
const sources = hashSources();

if (!existsSync(stampFile) || readStamp().sources !== sources) {
  console.log("Renewing wasm/prebuilt: commit it with the C sources");
  for (const name of committedModules) {
    const built = readFileSync(join(root, `build/wasm/${name}.wasm`));
    writeFileSync(join(prebuilt, `${name}.wasm`), built);
  }
  const version = execFileSync("emcc", ["-dumpversion"], { encoding: "utf8" }).trim();
  const stamp = { sources, compiler: `emcc ${version}`, flags: process.argv[2] };
  writeFileSync(stampFile, `${JSON.stringify(stamp, null, 2)}\n`);
}
