import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { type Plugin, defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { bundledData } from "./plugins/data.ts";
import { licenses } from "./plugins/licenses.ts";
import { sharedWasm } from "./plugins/shared-wasm.ts";

/** The service worker has a build of its own, which ignores --logLevel. */
const quiet: Plugin = { name: "quiet", config: () => ({ logLevel: "warn" }) };

const offlineCopy = VitePWA({
  strategies: "injectManifest",
  srcDir: "src/offline",
  // Browsers look for an update at the address that they registered, so this name must stay.
  filename: "offline.ts",
  // The footer registers it, and only when the visitor asks.
  injectRegister: false,
  manifest: false,
  injectManifest: {
    globPatterns: ["**/*"],
    rollupFormat: "iife",
    buildPlugins: { vite: [...licenses(), quiet] },
  },
});

export default defineConfig({
  // Relative addresses, so that the site works from any folder of any host.
  base: "./",
  plugins: [react(), sharedWasm(), bundledData(), licenses(), offlineCopy],
  resolve: { alias: { "@leafsign": fileURLToPath(new URL("../wasm/src", import.meta.url)) } },
  worker: { format: "es", plugins: () => [sharedWasm(), ...licenses()] },
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // `make bench-dashboard` holds the first load to its budget.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
