import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectText, root } from "../../support/paths.js";
import { Declarations } from "./declarations.js";
import { missingFrom, promised } from "./promised.js";

const { exports } = JSON.parse(projectText("package.json"));
const entries = new Map(
  Object.entries(exports)
    .filter(([path]) => path !== "./package.json")
    .map(([path, entry]) => [`leafsign${path.slice(1)}`, entry.import]),
);
const declarations = new Declarations([...entries.values()].map(({ types }) => types));

test.for(Object.entries(promised.exports))("%s is there, with its functions", ([name, values]) => {
  expect(missingFrom(declarations.valuesOf(entries.get(name).types), values)).toEqual([]);
});

test.for([...entries])(
  "%s gives what it declares, to import and to require",
  async ([name, paths]) => {
    const imported = await import(join(root, paths.default));
    for (const given of [imported, createRequire(import.meta.url)(name)]) {
      expect(Object.keys(given).sort()).toEqual(declarations.valuesOf(paths.types).sort());
    }
  },
);

test("the error codes are there", () => {
  const { types } = declarations.typeOf(entries.get("leafsign").types, "ErrorCode");
  expect(
    missingFrom(
      types.map(({ value }) => value),
      promised.errorCodes,
    ),
  ).toEqual([]);
});
