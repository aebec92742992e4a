// The entry point "leafsign/verify": verification alone, with no dependencies.
export type { Bytes } from "./lib/util/bytes.js";
export { type ErrorCode, LeafsignError } from "./lib/util/errors.js";
export * from "./lib/verify/verify.js";
