// Writes licenses.md. The page, each worker and the service worker are bundled apart, and Vite's
// own list covers only the first.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import license from "rollup-plugin-license";
import type { Plugin } from "vite";

/** A stylesheet loads the font, so no bundle lists it. */
const font = "@fontsource-variable/geist";
const fontLicense = new URL(`../../node_modules/${font}/LICENSE`, import.meta.url);
const sections = new Set([`## ${font}\n\n${readFileSync(fontLicense, "utf8")}`]);

/** Adds the packages of one bundle to those of the bundles before it. */
export function licenses(): Plugin[] {
  const collect = license({
    thirdParty: {
      output(packages) {
        for (const { name, version, license, licenseText } of packages) {
          sections.add(
            `## ${[name, version].join(" ")} (${license ?? ""})\n\n${licenseText ?? ""}`,
          );
        }
      },
    },
  });
  const write: Plugin = {
    name: "write-licenses",
    writeBundle({ dir = "" }) {
      writeFileSync(join(dir, "licenses.md"), ["# Licences", ...[...sections].sort()].join("\n\n"));
    },
  };
  return [collect as Plugin, write];
}
