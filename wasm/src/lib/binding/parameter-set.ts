import { type ParameterSet, selectSet } from "./selected-set.js";
import { verifyModule } from "./verify-module.js";

export type { Family, FewTime, KnownSet, Level, ParameterSet } from "./selected-set.js";

/** `algorithm` is a full name, in any spelling. */
export function parameterSet(algorithm: string): ParameterSet {
  return selectSet(verifyModule(), algorithm);
}
