import { LeafsignError, isOutOfMemory } from "./errors.js";
import { requireObject, requireType } from "./options.js";

/** For a file that cannot be read as what it should be. */
export function unreadable(message: string, cause?: unknown): LeafsignError {
  return new LeafsignError("INVALID_ARGUMENT", message, { cause });
}

/** An object, in which any names are strings. */
export function requireOptions(options: unknown, example: string): void {
  requireObject(options, `pass an object, such as ${example}`);
  for (const name of ["algorithm", "preHash", "name"]) {
    requireType((options as Record<string, unknown>)[name], "string", name);
  }
}

/** Whether an error is about what was read. A lack of memory says nothing of that. */
export function isRefusal(error: unknown): error is LeafsignError {
  return error instanceof LeafsignError && !isOutOfMemory(error);
}

/** The result of a reading that may not apply. Errors other than refusals pass through. */
export function tryParse<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** Says in a refusal which file it is about. */
export function withFileName<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    if (!isRefusal(cause) || cause.code === "UNKNOWN_ALGORITHM") throw cause;
    throw new LeafsignError(cause.code, `${name}: ${cause.message}`, { cause });
  }
}

/** Part of a file, as it can safely stand in a message. */
export function excerpt(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);
}
