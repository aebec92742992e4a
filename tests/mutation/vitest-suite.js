// A Vitest file as a suite. The other half is vitest-setup.js.
import { join } from "node:path";
import { createVitest } from "vitest/node";
import { filesUnder, fingerprintOf, tree } from "./tree.js";

let vitest;

async function run(file, variables, testIds, testTimeout) {
  vitest ??= await createVitest("test", {
    root: tree,
    watch: false,
    reporters: [{}],
    setupFiles: ["tests/support/own-record.js", "tests/mutation/vitest-setup.js"],
    maxConcurrency: 1,
  });
  // The public vectors may be absent, so nothing may rest on them.
  vitest.provide("variables", { LEAFSIGN_VECTORS: join(tree, "no-vectors"), ...variables });
  vitest.provide("testTimeout", testTimeout);
  const specification = vitest.getRootProject().createSpecification(join(tree, file), { testIds });
  vitest.state.clearErrors();
  const { testModules, unhandledErrors } = await vitest.runTestSpecifications([specification]);
  const module = testModules.find(({ moduleId }) => moduleId === specification.moduleId);
  const tests = [...(module?.children.allTests() ?? [])];
  const errors = [
    ...unhandledErrors,
    ...(module?.errors() ?? []),
    ...tests.flatMap((test) => test.result().errors ?? []),
  ];
  return { errors, passed: tests.filter((test) => test.result().state === "passed") };
}

export const closeVitest = () => vitest?.close();

/** `programs` are those that its tests start. */
export function vitestSuite(file, programs) {
  const isHelper = (name) => /(?<!\.test)\.js$/.test(name) && !name.startsWith("tests/mutation");
  const helpers = filesUnder(tree, "tests").filter(isHelper);
  return {
    name: file,
    fingerprint: fingerprintOf([file, "dist/fingerprint", ...helpers, ...programs]),
    async survey() {
      const { errors, passed } = await run(file, { MUTANT_LOG: join(tree, "sites.log") });
      if (errors.length > 0) {
        throw new Error(`${file} fails with nothing removed:\n${errors[0].stack}`);
      }
      return passed.map((test) => ({
        id: test.id,
        title: test.fullName,
        seconds: test.diagnostic().duration / 1000,
        sites: test.meta().sites,
      }));
    },
    /** A test that goes on for ever has failed. */
    async passes({ id, seconds }, mutant) {
      const timeout = 1000 * (10 + 10 * seconds);
      const { errors, passed } = await run(file, { MUTANT: mutant }, [id], timeout);
      return errors.length === 0 && passed.length === 1;
    },
  };
}
