import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

// Node would parse these certificates at each of the tests' many starts. Only npm gets them.
const certificates = process.env.NODE_EXTRA_CA_CERTS;
delete process.env.NODE_EXTRA_CA_CERTS;

/** With no earlier run to go by, Vitest starts short files last, though these take longest. */
class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => /\/(vectors|secrets|kernels|git)\.test\.js$/.test(moduleId);
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js"],
    provide: { certificates },
    setupFiles: ["tests/support/own-record.js"],
    // Node loads these itself. Under Vitest's loader each use of an import is a getter's call.
    server: { deps: { external: [/\/dist\/esm\//, /\/tests\/model\/[\w-]+\.js$/] } },
    sequence: { sequencer: SlowFirst },
    maxWorkers: "100%",
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
