// Runs before each test file: sets the switch, or records the sites that each test makes refuse.
import { readFileSync, writeFileSync } from "node:fs";
import { afterEach, beforeEach, inject, vi } from "vitest";

const { MUTANT_LOG } = Object.assign(process.env, inject("variables"));
const testTimeout = inject("testTimeout");

if (testTimeout) vi.setConfig({ testTimeout });

if (MUTANT_LOG) {
  beforeEach(() => writeFileSync(MUTANT_LOG, ""));
  afterEach(({ task }) => {
    task.meta.sites = [...new Set(readFileSync(MUTANT_LOG, "utf8").split("\n"))];
  });
}
