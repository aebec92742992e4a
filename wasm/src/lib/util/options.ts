// Checks of an options object, since callers in JavaScript have no compiler to tell them.
import { LeafsignError, typeName } from "./errors.js";

/** Bytes, an array or a promise would otherwise pass for empty options. */
export function requireObject(options: unknown, advice: string): void {
  if (typeName(options) !== "Object") throw new LeafsignError("INVALID_ARGUMENT", advice);
}

/** Refuses unknown options, since a mistyped one would be a condition that is silently ignored. */
export function requireKnown(
  options: object,
  names: readonly string[],
  harmless: readonly string[] = [],
): void {
  // Inherited fields too, since a call reads those.
  for (const name in options) {
    const isGiven = (options as Record<string, unknown>)[name] !== undefined;
    if (isGiven && !names.includes(name) && !harmless.includes(name)) {
      const message = `${name} is not an option of this call, which takes ${names.join(", ")}`;
      throw new LeafsignError("INVALID_ARGUMENT", message);
    }
  }
}

/** What our own results hold besides options: `readPublicKey`, `sign`, `inspectKey`, a signer. */
const resultFields = [
  ["candidates", "holder", "encoding"],
  ["index", "state"],
  ["research", "signatureBytes", "encrypted", "state", "refusal"],
  ["stateful"],
];

/**
 * The same, for a call that those results may be spread into. Their fields pass only together:
 * a caller who passes just `index` or `research` means it as a condition.
 */
export function requireKnownOrResult(options: object, names: readonly string[]): void {
  const spread = resultFields.filter((fields) => fields.every((field) => field in options));
  requireKnown(options, names, spread.flat());
}

/** Refuses extra arguments, except the index and array that `map` and its like pass. */
export function requireNoMore(given: IArguments, count: number): void {
  const values = [...given] as unknown[];
  const [item, place, list] = values;
  if (Array.isArray(list) && typeof place === "number" && list[place] === item) return;
  if (values.slice(count).some((value) => value !== undefined)) {
    const message = `this call takes ${count} argument${count === 1 ? "" : "s"}, and would overlook the rest`;
    throw new LeafsignError("INVALID_ARGUMENT", message);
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
