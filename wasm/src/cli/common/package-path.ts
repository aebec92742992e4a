import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Searches upwards, because this code lies at a different depth in each bundle. */
function packageFolder(folder: string): string {
  if (existsSync(join(folder, "dist/cjs/bin/program.js"))) return folder;
  if (dirname(folder) !== folder) return packageFolder(dirname(folder));
  throw new Error("leafsign cannot find its own files: leave it out of your bundle");
}

export function inPackage(path: string): string {
  return join(packageFolder(dirname(fileURLToPath(import.meta.url))), path);
}
