import { LeafsignError } from "../../lib/util/errors.js";

/** The option may be absent. */
export function requireOneOf(value: unknown, choices: readonly unknown[], name: string): void {
  if (value !== undefined && !choices.includes(value)) {
    throw new LeafsignError("INVALID_ARGUMENT", `${name} must be one of ${choices.join(", ")}`);
  }
}
