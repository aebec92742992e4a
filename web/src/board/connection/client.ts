// Loaded at the first connection, because the client carries the WebAssembly modules.
import { Board } from "@leafsign/lab/board/board";
import type { OnLine } from "@leafsign/lab/board/channel";
import type { Link } from "@leafsign/lab/board/link";
import { runEngineJob } from "../../worker/engine";

export function connectBoard(link: Link, onLine: OnLine): Promise<Board> {
  return Board.connect(link, {
    onLine,
    reference: (workload, { signal }) => runEngineJob("reference", workload, { signal }),
  });
}
