import type { WorkloadRequest } from "@leafsign/lab/bench/workload";
import type { Board, RunOptions } from "@leafsign/lab/board/board";
import type { Row } from "../../results/row";

export type Request =
  | WorkloadRequest
  | { algorithm: "RSA-2048" | "ECDSA-P256"; operation: "sign" | "verify"; webCrypto: true };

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
