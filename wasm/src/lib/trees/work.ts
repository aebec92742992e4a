import { LeafsignError } from "../util/errors.js";
import { requireType } from "../util/options.js";
import type { OnWarning } from "../private-key/cache.js";

/** Leaves built so far, and in all. Resumed work starts above zero. */
export interface Progress {
  done: number;
  total: number;
}

/** For calls that may have trees to build. */
export interface WorkOptions {
  /** Cancels the call. What was built stays in the cache. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /** How many workers build a tall tree. By default, one per core. */
  threads?: number | undefined;
}

export const workOptionNames = ["signal", "onProgress", "threads"];

export interface OpenOptions {
  passphrase?: string | undefined;
  /** Called for a problem that does not stop the work, such as a cache that cannot be written. */
  onWarning?: OnWarning | undefined;
}

export function checkThreads(threads: number | undefined): void {
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= 1024)) {
    throw new LeafsignError("INVALID_ARGUMENT", "threads must be a whole number from 1 to 1024");
  }
}

export function checkWork({ signal, onProgress, threads }: WorkOptions): void {
  if (signal !== undefined && !("aborted" in Object(signal))) {
    const message = "signal must be an AbortSignal, such as an AbortController's signal";
    throw new LeafsignError("INVALID_ARGUMENT", message);
  }
  requireType(onProgress, "function", "onProgress");
  checkThreads(threads);
}
