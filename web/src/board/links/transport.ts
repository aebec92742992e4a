import type { Link } from "@leafsign/lab";

/** One way to reach a board. */
export interface Transport {
  name: string;
  /** The label of its button. */
  action: string;
  summary: string;
  /** Why it cannot be used here, or `undefined` if it can. */
  whyUnavailable(): string | undefined | Promise<string | undefined>;
  /**
   * Call it straight from a click, because a chooser opens only on a user's gesture. `again` is for
   * a board that was lost, which may need no chooser.
   */
  open(again: boolean): Promise<Link>;
}
