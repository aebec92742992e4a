/** What went wrong. Codes are stable; messages may be reworded. */
export type ErrorCode =
  /** The key is malformed or damaged. */
  | "INVALID_KEY"
  /** The public key is well formed, but not of the algorithm that was named. */
  | "KEY_MISMATCH"
  /** The public key fits several sets, or only a research set: name the algorithm. */
  | "ALGORITHM_REQUIRED"
  | "UNKNOWN_ALGORITHM"
  /** An argument has the wrong type or value, or does not apply to the algorithm. */
  | "INVALID_ARGUMENT"
  /** The object is finished or busy. */
  | "INVALID_STATE"
  /** The work needs more memory than the board or WebAssembly has. */
  | "OUT_OF_MEMORY"
  | "CANCELLED"
  /** The store already holds a key, which is never overwritten. */
  | "KEY_EXISTS"
  | "KEY_NOT_FOUND"
  /** Key generation was interrupted. The same call resumes it. */
  | "KEY_UNFINISHED"
  /** The key has no signatures left, or fewer than were asked for. */
  | "KEY_EXHAUSTED"
  /** The stored key is older than one that has signed: it is a restored copy. */
  | "KEY_ROLLED_BACK"
  /** The stateful key was not made on this machine, and nobody has vouched for it here. */
  | "KEY_NOT_ADOPTED"
  /** Other users can read or write the private key's file. */
  | "KEY_EXPOSED"
  | "PASSPHRASE_REQUIRED"
  | "WRONG_PASSPHRASE"
  /** The key could not be read, or its new state could not be stored safely. */
  | "STORE_FAILED"
  /** The message differed from one reading to the next. */
  | "MESSAGE_CHANGED"
  /** The connection to a board was lost, or delivered corrupt data. */
  | "LINK_FAILED"
  /** A board could not do what it was asked. */
  | "BOARD_FAILED"
  /** A new signature or a benchmark's output failed its check, and was dropped. */
  | "CHECK_FAILED";

/** Thrown for a bad key or call. A bad signature is not an error: it gives `false`. */
export class LeafsignError extends Error {
  override readonly name = "LeafsignError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}

export function isOutOfMemory(error: unknown): boolean {
  return error instanceof LeafsignError && error.code === "OUT_OF_MEMORY";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** "Object", "ArrayBuffer", "Null" and so on. Unlike `instanceof`, this holds across realms. */
export function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
