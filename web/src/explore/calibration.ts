// Which of the user's runs can serve as a calibration.
import type { BenchRecord } from "@leafsign/lab";
import type { Run } from "../runs/run";

/** A calibration comes from a board, and has benchmarks of both a hash and a parameter set. */
export function calibrates({ records }: Run): boolean {
  const has = (wanted: string): boolean => records.some(({ operation }) => operation === wanted);
  return (
    records.every(({ cycles, checked }) => cycles && checked) && has("compress") && has("verify")
  );
}

/** Only for a run that `calibrates`. */
export const recordsOf = (run: Run): BenchRecord[] => run.records as BenchRecord[];
