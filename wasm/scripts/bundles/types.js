// The entry points' declarations, with only the types that they name.
import { join } from "node:path";
import { rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import { cjs, entryNames, esm } from "./layout.js";

export async function bundleTypes() {
  const bundle = await rollup({
    input: Object.fromEntries(
      entryNames("import", "types").map((name) => [name, join(esm, `${name}.d.ts`)]),
    ),
    plugins: [dts()],
    treeshake: { moduleSideEffects: false },
    logLevel: "silent",
  });
  for (const dir of [esm, cjs]) {
    const names = { entryFileNames: "[name].d.ts", chunkFileNames: "chunks/[name].d.ts" };
    const { output } = await bundle.write({ dir, ...names, minifyInternalExports: false });
    const code = output.flatMap((file) => (file.type === "chunk" ? file.code : [])).join("\n");
    const library = /^(?:import|export) .* from '([^.].*)';$/m.exec(code)?.[1];
    if (library) throw new Error(`a public type names one of ${library}, which users do not have`);
  }
  await bundle.close();
}
