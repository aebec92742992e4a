// How far the calibrated model is from emulated runs that it was not calibrated on.
import { modelOf, predict } from "../../dist/esm/lab/index.js";
import { cyclesOf, must } from "./data.js";

/** @import { BenchRecord, Calibration, CostQuestion } from "../../dist/esm/lab/index.js" */
/** @import { Data } from "./data.js" */

export const families = ["LMS", "HSS", "XMSS", "XMSSMT", "SLH-DSA", "SPHINCS+", "SPHINCS-256"];

/**
 * `plain` is the prediction as a user gets it. A few messages can be far from the mean in their
 * chain steps, so `sameSteps` is for the steps that the run's own messages took.
 * @param {Calibration} calibration
 * @param {BenchRecord} record
 */
export function errorOf(calibration, record) {
  const predicted = predict(calibration, /** @type {CostQuestion} */ (record));
  const kind = must(modelOf(record.algorithm).model.kinds().at(-1), "a kind");
  const surplus =
    (record.compressions - predicted.compressions) * must(calibration.kinds[kind], kind).steps;
  return {
    record,
    family: families.find((family) => `${record.algorithm}-`.startsWith(`${family}-`)),
    isMean: record.operation !== "verify" || record.runs >= 32,
    plain: cyclesOf(predicted) / cyclesOf(record) - 1,
    sameSteps: (cyclesOf(predicted) + surplus) / cyclesOf(record) - 1,
  };
}

/**
 * SPHINCS-256 is a family of one set, so there an operation counts as outside.
 * @param {Data} data
 */
export function recordedErrors(data) {
  const probes = data.run("calibration");
  /** @param {BenchRecord} record */
  const isOutside = ({ algorithm, operation }) =>
    !probes.some(
      (probe) =>
        probe.algorithm === algorithm &&
        (algorithm !== "SPHINCS-256" || probe.operation === operation),
    );
  return ["quick", "campos", "huelsing", "kampanakis", "pqm4", "sp800-230"]
    .flatMap(data.run)
    .filter(isOutside)
    .map((record) => errorOf(data.calibration, record));
}
