// The calibrations that the package carries. The build takes them from bench-data/calibrations.
import { boardCalibration } from "../../generated/board-calibration.js";
import { hostCalibration } from "../../generated/host-calibration.js";
import type { Calibration } from "./calibration.js";

/** The emulated board, at 24 MHz. */
export const bundledCalibration: Calibration = boardCalibration;

/** WebAssembly in Node, on one core. */
export const bundledHostCalibration: Calibration = hostCalibration;
