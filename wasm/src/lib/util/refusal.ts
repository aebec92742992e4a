import { LeafsignError, isOutOfMemory } from "./errors.js";
import { requireObject, requireType } from "./options.js";

/** For a file that cannot be read as what it should be. */
export function unreadable(message: string, cause?: unknown): LeafsignError {
  return new LeafsignError("INVALID_ARGUMENT", message, { cause });
}

/** The request lacks an input. Only a front end knows how the user can give it. */
export class MissingInputError extends LeafsignError {
  /** `advice` ends by asking for the input, and `detail` follows it in the message. */
  constructor(
    readonly missing: "algorithm" | "signature",
    readonly advice: string,
    readonly detail = "",
  ) {
    super(missing === "algorithm" ? "ALGORITHM_REQUIRED" : "INVALID_ARGUMENT", advice + detail);
  }

  /** The message, with a phrase such as "with --algorithm". */
  messageWith(how: string): string {
    return `${this.advice} ${how}${this.detail}`;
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
    throw cause instanceof MissingInputError
      ? new MissingInputError(cause.missing, `${name}: ${cause.advice}`, cause.detail)
      : new LeafsignError(cause.code, `${name}: ${cause.message}`, { cause });
  }
}

/** Text from a file, shortened and escaped for an error message. */
export function excerpt(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}...` : text);
}
