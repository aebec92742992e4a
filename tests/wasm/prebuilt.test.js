import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  committedModules,
  hashSources,
  prebuilt,
  readStamp,
  root,
} from "../../wasm/scripts/prebuilt.js";

const stamp = readStamp();
const compiler = `emcc ${execFileSync("emcc", ["-dumpversion"], { encoding: "utf8" }).trim()}`;

test("the committed WebAssembly was built from these C sources", () => {
  expect(stamp.sources, "run `make wasm` and commit wasm/prebuilt").toBe(hashSources());
});

test.runIf(compiler === stamp.compiler).each(committedModules)(
  "the same compiler builds %s.wasm again, byte for byte",
  (name) => {
    const rebuilt = readFileSync(join(root, `build/wasm/${name}.wasm`));
    expect(rebuilt.equals(readFileSync(join(prebuilt, `${name}.wasm`)))).toBe(true);
  },
);
