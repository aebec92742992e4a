import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A hash of the Verilog and its pins, by which recorded figures are known to be stale. */
export function sourcesHash(project = root) {
  const hash = createHash("sha256");
  for (const folder of ["fpga/rtl", "fpga/example"]) {
    for (const name of readdirSync(join(project, folder)).sort()) {
      if (!/\.(v|pcf)$/.test(name)) continue;
      hash.update(readFileSync(join(project, folder, name), "utf8").replaceAll("\r\n", "\n"));
    }
  }
  return hash.digest("hex").slice(0, 16);
}
