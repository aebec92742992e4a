import type { Board, RunOptions } from "@leafsign/lab";
import type { Request } from "../../engine/bench.job";
import type { Row } from "../../results/row";

/** Where benchmarks run. */
export interface Target {
  /** Absent for this browser. */
  board?: Board;
  bench(request: Request, options: RunOptions): Promise<Row>;
}

/** Results of two machines or clocks do not belong in one run. */
export function machineOf({ board }: Target): string {
  return board ? `${board.info.source} ${board.info.chip} ${board.info.clockHz}` : "browser";
}
