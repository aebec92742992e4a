// Loaded at the first connection, because the client carries the WebAssembly modules.
import { Board, type Link, type OnLine } from "@leafsign/lab";
import { runEngineJob } from "../../engine/engine";

export function connectBoard(link: Link, onLine: OnLine): Promise<Board> {
  return Board.connect(link, {
    onLine,
    reference: (workload, { signal }) => runEngineJob("reference", workload, { signal }),
  });
}
