import { LeafsignError, isOutOfMemory } from "./errors.js";
import { requireObject, requireType } from "./options.js";

/** For a file that cannot be read as what it should be. */
export function unreadable(message: string, cause?: unknown): LeafsignError {
  return new LeafsignError("INVALID_ARGUMENT", message, { cause });
}

/** The request lacks an input. Each front end adds how to give it: a flag, a field or an option. */
export class MissingInputError extends LeafsignError {
  constructor(
    readonly missing: "algorithm" | "signature",
    message: string,
    options?: { cause?: unknown },
  ) {
    super(missing === "algorithm" ? "ALGORITHM_REQUIRED" : "INVALID_ARGUMENT", message, options);
  }
}

/** Requires an object whose `algorithm`, `preHash` and `name` are strings or absent. */
export function requireOptions(options: unknown, example: string): void {
  requireObject(options, `pass an object, such as ${example}`);
  for (const name of ["algorithm", "preHash", "name"]) {
    requireType((options as Record<string, unknown>)[name], "string", name);
  }
}

/** Whether the input is to blame for an error. Running out of memory is not its fault. */
export function isRefusal(error: unknown): error is LeafsignError {
  return error instanceof LeafsignError && !isOutOfMemory(error);
}

/** `undefined` if the input is refused. Other errors pass through. */
export function tryParse<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** Puts the file's name before the message of a refusal. */
export function withFileName<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    if (!isRefusal(cause) || cause.code === "UNKNOWN_ALGORITHM") throw cause;
    const message = `${name}: ${cause.message}`;
    throw cause instanceof MissingInputError
      ? new MissingInputError(cause.missing, message, { cause })
      : new LeafsignError(cause.code, message, { cause });
  }
}

/** Text from a file, shortened and escaped for an error message. */
export function excerpt(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);
}
