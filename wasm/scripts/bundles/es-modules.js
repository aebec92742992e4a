// Moves all that the entry points import, libraries included, from tsc's files in dist/esm into a
// few files in dist/esm/chunks. Each of tsc's files then re-exports from its chunk, so a test that
// imports one shares its classes with the entry points. Those files are not packed.
import { cpSync, readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { build } from "rolldown";
import { modules, prebuilt } from "../prebuilt.js";
import { entryNames, esm, minify, strictImports } from "./layout.js";

const entries = entryNames("import", "default", "node");
const verifyWasm = "generated/verify.js";
const workerd = join(esm, "workerd");

/** @param {string} id */
const pathOf = (id) => relative(esm, id).replaceAll(sep, "/");

const lazy = "\0lazy:";

/** @type {import("rolldown").Plugin} */
const keepEveryPath = {
  name: "keep-every-path",
  // An import() would lead to the module's own path, which is not packed. This gives it a chunk.
  async resolveDynamicImport(source, importer) {
    const module = await this.resolve(source, importer);
    return module?.id.startsWith(esm) ? lazy + module.id : module;
  },
  load: {
    filter: { id: /^.lazy:/ },
    handler: (id) => `export * from ${JSON.stringify(id.slice(lazy.length))};`,
  },
  moduleParsed({ id, isEntry }) {
    if (!isEntry && id.startsWith(esm)) this.emitFile({ type: "chunk", id, fileName: pathOf(id) });
  },
};

/**
 * Modules share a chunk if the same entry points import them, so none loads what it does not need.
 * @param {string} id
 * @param {import("rolldown").ChunkingContext} graph
 */
function chunkOf(id, graph) {
  if (id.startsWith(lazy) || id.startsWith(workerd)) return null;
  if (entries.some((name) => id === join(esm, `${name}.js`))) return null;
  if (pathOf(id) === verifyWasm) return "verify-wasm";
  const importers = new Set([id]);
  for (const each of importers) {
    const info = graph.getModuleInfo(each);
    for (const importer of [...(info?.importers ?? []), ...(info?.dynamicImporters ?? [])]) {
      importers.add(importer);
    }
  }
  return entries.filter((name) => importers.has(join(esm, `${name}.js`))).join("-") || null;
}

export async function bundleEsModules() {
  const paths = [
    // The WebAssembly comes first, in its own chunk. Amid the code it would cost 1 KB of gzip.
    verifyWasm,
    ...entries.map((name) => `${name}.js`),
    ...readdirSync(workerd).flatMap((name) => (name.endsWith(".js") ? `workerd/${name}` : [])),
  ];
  await build({
    ...strictImports,
    cwd: esm,
    platform: "neutral",
    resolve: { mainFields: ["module", "main"] },
    input: Object.fromEntries(paths.map((path) => [path.replace(/\.js$/, ""), `./${path}`])),
    external: [/^node:/, /\.wasm$/],
    preserveEntrySignatures: "allow-extension",
    plugins: [keepEveryPath],
    output: {
      dir: esm,
      chunkFileNames: "chunks/[hash].js",
      hashCharacters: "hex",
      minify,
      comments: { legal: false, jsdoc: false },
      codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf }] },
    },
  });
  for (const name of modules) cpSync(join(prebuilt, `${name}.wasm`), join(workerd, `${name}.wasm`));
}
