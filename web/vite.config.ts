import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { bundledData } from "./plugins/data.ts";
import { addLicenses, licensesFile, notePackages } from "./plugins/licenses.ts";
import { offlineCopy } from "./plugins/offline.ts";
import { sharedWasm } from "./plugins/shared-wasm.ts";

export default defineConfig({
  // Relative addresses, so that the site works from any folder of any host.
  base: "./",
  plugins: [react(), sharedWasm(), bundledData(), addLicenses(), offlineCopy()],
  resolve: { alias: { "@leafsign": fileURLToPath(new URL("../wasm/src", import.meta.url)) } },
  worker: { format: "es", plugins: () => [sharedWasm(), notePackages()] },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    license: { fileName: licensesFile },
    // `make bench-dashboard` holds the first load to its budget.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
