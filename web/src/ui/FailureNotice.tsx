import { LeafsignError, messageOf } from "@leafsign/lib";
import { asSentence } from "./format";
import { Notice } from "./Notice";

/** A cancel is shown as information, not as an error. */
export function FailureNotice({ cause }: { cause: unknown }) {
  const cancelled = cause instanceof LeafsignError && cause.code === "CANCELLED";
  return <Notice tone={cancelled ? "info" : "error"}>{asSentence(messageOf(cause))}</Notice>;
}
