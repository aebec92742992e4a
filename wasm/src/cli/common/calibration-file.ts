import type { Calibration } from "../../lab/cost/calibration.js";
import { inputFile } from "./files.js";

/** From a run that `bench --save` wrote. */
export async function readCalibration(path: string): Promise<Calibration> {
  const { readRun } = await import("../../lab/bench/schema.js");
  const { calibrate } = await import("../../lab/cost/calibrate.js");
  const records = await readRun(inputFile(path, "calibration"));
  return calibrate(records.filter((record) => "checked" in record));
}
