import { LeafsignError } from "./errors.js";

export function stopIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new LeafsignError("CANCELLED", "cancelled", { cause: signal.reason });
}
