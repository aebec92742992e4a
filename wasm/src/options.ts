// Checks of an options object, since callers in JavaScript have no compiler to tell them.
import { LeafsignError, typeName } from "./errors.js";

/**
 * Bytes, an array or a promise would read as no options. Fields that a call does not know are let
 * through, so that a record can be spread into it.
 */
export function requireObject(options: unknown, advice: string): void {
  if (typeName(options) !== "Object") throw new LeafsignError("INVALID_ARGUMENT", advice);
  // The one name with a second common spelling. Without it, a pure signature would pass.
  const { prehash, preHash } = options as Record<string, unknown>;
  if (prehash && !preHash) throw new LeafsignError("INVALID_ARGUMENT", "spell prehash as preHash");
}

/** For a call that would do harm if it overlooked what its caller asked for. */
export function requireKnown(options: object, names: readonly string[]): void {
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !names.includes(name)) {
      const message = `${name} is not an option of this call, which takes ${names.join(", ")}`;
      throw new LeafsignError("INVALID_ARGUMENT", message);
    }
  }
}

/** The option may be absent. */
export function requireType(
  value: unknown,
  type: "string" | "boolean" | "function",
  name: string,
): void {
  if (value !== undefined && typeof value !== type) {
    throw new LeafsignError("INVALID_ARGUMENT", `${name} must be a ${type}`);
  }
}
