// The entry point "leafsign/explore": which parameter sets fit your limits.
export type { SetReport } from "./lab/explore/report.js";
export { type Exploration, type ExploreOptions, explore } from "./lab/scripting/explore.js";
