// Builds dist/esm and dist/cjs with Node alone. The modules are embedded as text, so that
// loading them needs no file system, no fetch and no bundler configuration. It is hex, which gzips
// to a seventh less than base64: equal bytes stay equal text wherever they lie. Arguments go to tsc.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "rolldown";
import { embedData } from "./embed-data.js";
import { modules, prebuilt, readStamp, root } from "./prebuilt.js";

const [esm, cjs] = [join(root, "dist/esm"), join(root, "dist/cjs")];

/**
 * @param {string} name
 * @param {string} source
 */
function generate(name, source) {
  mkdirSync(join(root, "wasm/src/generated"), { recursive: true });
  writeFileSync(join(root, `wasm/src/generated/${name}.ts`), `${source}\n`);
}

function compile() {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const args = [tsc, "-p", join(root, "wasm"), ...process.argv.slice(2)];
  execFileSync(process.execPath, args, { stdio: "inherit" });
  chmodSync(join(esm, "cli/main.js"), 0o755);
}

/** The entry points and the command line share their chunks, and so their classes and state. */
async function bundleCommonJs() {
  const entries = ["index", "verify", "node", "browser", "formats"];
  await build({
    cwd: esm,
    platform: "node",
    input: {
      ...Object.fromEntries(entries.map((name) => [name, `./${name}.js`])),
      "bin/program": "./cli/program.js",
      "bin/bench-thread": "./cli/bench/thread.js",
    },
    // cborg has no CommonJS form, so it is the one package that is taken in.
    external: (id) => /^[a-z]/.test(id) && id !== "cborg",
    checks: { bundlerTimings: false },
    output: { dir: cjs, format: "cjs", strict: true, chunkFileNames: "chunks/shared/[name].js" },
  });
  cpSync(join(root, "node_modules/cborg/LICENSE"), join(cjs, "LICENSE.cborg"));
  cpSync(esm, cjs, { recursive: true, filter: (path) => !path.endsWith(".js") });
  writeFileSync(join(cjs, "package.json"), '{ "type": "commonjs" }\n');
}

for (const name of modules) {
  const hex = readFileSync(join(prebuilt, `${name}.wasm`), "hex");
  generate(name, `export const ${name}Wasm: string = "${hex}";`);
}
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
generate("build", `export const build = ${JSON.stringify({ version, ...readStamp() })};`);
embedData();

for (const folder of [esm, cjs]) rmSync(folder, { recursive: true, force: true });
compile();
await bundleCommonJs();
