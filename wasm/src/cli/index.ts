// What the benchmark scripts and the dashboard's tests use of the command line.
export { targets } from "./bench/targets.js";
export { startEmulator } from "./links/emulator.js";
