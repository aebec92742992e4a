import { describe, expect, test } from "vitest";
import { readData } from "../../bench-data/scripts/data.js";
import { errorOf, families, recordedErrors } from "../../bench-data/scripts/model-errors.js";
import { parseRecord } from "../../dist/esm/lab/bench/schema.js";
import { setOfEachKind } from "../../dist/esm/lab/suites/suites.js";
import { operations } from "../../dist/esm/lab/bench/workload.js";
import { bundledCalibration } from "../../dist/esm/lab/cost/bundled.js";
import { calibrate } from "../../dist/esm/lab/cost/calibrate.js";
import { calibrationPlan } from "../../dist/esm/lab/cost/calibration.js";
import { predict } from "../../dist/esm/lab/cost/predict.js";
import { emulate } from "./support.js";

const data = readData();
const target = 0.05;

test.each([
  [["LMS-SHA256-H10-W1 verify", "HSS-SHA256-H5-W1-H5-W2 sign-uncached", "LMS-SHA256-H5-W1 sign"]],
  [["XMSS-SHA2_3_192+SIMPLE sign", "XMSSMT-SHA2_4/2_192+SIMPLE sign-uncached"]],
  [["SLH-DSA-SHA2-n16-h6-d3-a6-k12-w8 sign", "SPHINCS+-SHA2-n16-h4-d2-a12-k9-w4 verify"]],
  [["SLH-DSA-SHA2-n24-h2-d1-a5-k7-w32 sign-uncached"]],
])("a new calibration predicts %j within 5%%", async (lines) => {
  const requests = lines
    .map((line) => line.split(" "))
    .map(([algorithm, operation]) => ({ algorithm, operation }));
  const plan = calibrationPlan(requests.map(({ algorithm }) => algorithm));
  const calibration = calibrate(await emulate(plan));
  for (const record of await emulate(requests)) {
    expect(Math.abs(errorOf(calibration, record).plain), record.algorithm).toBeLessThan(target);
  }
});

test.each(families)(
  "the bundled calibration predicts the recorded runs of %s within 5%%",
  (family) => {
    const errors = recordedErrors(data).filter((error) => error.family === family);
    expect(errors.some(({ isMean }) => isMean)).toBe(true);
    for (const { record, isMean, plain, sameSteps } of errors) {
      const what = `${record.algorithm} ${record.operation}`;
      expect(Math.abs(sameSteps), what).toBeLessThan(target);
      if (isMean) expect(Math.abs(plain), what).toBeLessThan(target);
    }
  },
);

describe("a prediction", () => {
  const cycles = (algorithm, more) =>
    predict(bundledCalibration, { algorithm, operation: "verify", ...more }).cycles;

  test("exists for every kind and operation, and says what it is", () => {
    for (const algorithm of setOfEachKind()) {
      for (const operation of operations) {
        const record = predict(bundledCalibration, { algorithm, operation });
        expect(parseRecord(record, algorithm)).toMatchObject({
          source: "predicted",
          calibratedBy: "emulated",
        });
      }
    }
  });

  test("has bounds that hold the emulated runs", () => {
    for (const record of data.run("kampanakis")) {
      const { min, max } = cycles(record.algorithm);
      expect(min < record.cycles.min && record.cycles.max < max, record.algorithm).toBe(true);
    }
  });

  test("prices each level of an HSS key by its own hash", () => {
    const apart = cycles("LMS-SHA256-H10-W4").mean + cycles("LMS-SHAKE256-H5-W2").mean;
    expect(cycles("HSS-SHA256-H10-W4-SHAKE256-H5-W2").mean / apart).toBeCloseTo(1, 1);
  });

  test.each([
    ["LMS-SHA256-H10-W4", "SHA256"],
    ["SLH-DSA-SHA2-192s", "SHA512"],
    ["XMSS-SHAKE_10_256", "SHAKE128"],
  ])("of %s takes a long message at the speed of %s", (algorithm, hash) => {
    const alone = data
      .run("primitives")
      .find((record) => record.algorithm === hash && record.operation === "hash");
    const extra =
      cycles(algorithm, { messageBytes: 32 + 64 * 16384 }).mean - cycles(algorithm).mean;
    expect(Math.abs(extra / (64 * alone.cycles.mean) - 1)).toBeLessThan(target);
  });
});

test("a calibration refuses mixed targets, and leaves out a kind that lacks a probe", () => {
  const records = data.run("calibration");
  expect(() => calibrate([])).toThrow(/no records/);
  expect(() => calibrate([...records, ...data.run("quick-full-speed")])).toThrow(
    /several targets or clocks/,
  );
  const partial = calibrate(records.filter(({ algorithm }) => algorithm !== "LMS-GIMLI-H25-W2"));
  expect(Object.keys(bundledCalibration.kinds).filter((kind) => !partial.kinds[kind])).toEqual([
    "LMS-GIMLI-H5-W1",
  ]);
});
