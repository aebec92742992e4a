// Which of the user's runs the predictions can rest on.
import type { BenchRecord } from "@leafsign/lab";
import type { Run } from "../runs/run";

/** A board's run of the probes has a hash alone in it, and sets too. */
export function calibrates({ records }: Run): boolean {
  const has = (wanted: string): boolean => records.some(({ operation }) => operation === wanted);
  return (
    records.every(({ cycles, checked }) => cycles && checked) && has("compress") && has("verify")
  );
}

/** Only for a run that `calibrates`. */
export const recordsOf = (run: Run): BenchRecord[] => run.records as BenchRecord[];
