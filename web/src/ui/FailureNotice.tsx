import { LeafsignError, messageOf } from "@leafsign/lib";
import { asSentence } from "./format";
import { Notice } from "./Notice";

/** What the user called off is told calmly. */
export function FailureNotice({ cause }: { cause: unknown }) {
  const cancelled = cause instanceof LeafsignError && cause.code === "CANCELLED";
  return <Notice tone={cancelled ? "info" : "error"}>{asSentence(messageOf(cause))}</Notice>;
}
