import { type Needs, type Option, fits, paretoFront } from "@leafsign/lab";
import type { Measure } from "../state/measures";

/** The Pareto front of the sets that fit, or of all sets if none does. */
export function frontOf(options: Option[], needs: Needs, x: Measure, y: Measure): Option[] {
  const fitting = options.filter(fits);
  const costOf =
    ({ of, more }: Measure) =>
    (option: Option) =>
      more ? 1 / of(option, needs) : of(option, needs);
  return paretoFront(fitting.length > 0 ? fitting : options, costOf(x), costOf(y));
}
