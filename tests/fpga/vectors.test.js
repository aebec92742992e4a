// The public vectors in the simulator. `make test` takes every eighth.
import { expect } from "vitest";
import { testVectors } from "../support/vectors.js";
import { slow, verdicts } from "./support.js";

const isLms = ({ scheme }) => scheme === "lms" || scheme === "hss";
const select = (cases) => cases.filter(isLms).filter((_, i) => slow || i % 8 === 0);

/** The core has no SHAKE, so it must reject a signature with such a level. */
function check({ valid = true, params, ...signed }) {
  const expected = [valid && !params.includes("SHAKE")];
  expect(verdicts([signed])).toEqual(expected);
  if (slow) expect(verdicts([signed], ["--stalls", "1"])).toEqual(expected);
}

// No tree is built here, so no case is too costly.
for (const folder of ["verify", "sign"]) testVectors(folder, check, { select, quick: Infinity });
