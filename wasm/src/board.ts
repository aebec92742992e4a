// The entry point "leafsign/board". Node gets board-node.ts, which has the same types.
import type { Board, ConnectOptions } from "./lab/scripting/board-types.js";
import { connect } from "./lab/scripting/board.js";
import { LeafsignError } from "./lib/util/errors.js";
import { requireNoMore } from "./lib/util/options.js";

export type { KeyStatus } from "./lab/board/device-key.js";
export type {
  BenchOptions,
  BenchRecord,
  Board,
  BoardInfo,
  BoardVerifyOptions,
  ByteLink,
  ConnectOptions,
  DeviceKey,
} from "./lab/scripting/board-types.js";

/** Connects to a board that runs leafsign's firmware. If none answers, it closes the link. */
export async function connectBoard(options: ConnectOptions): Promise<Board> {
  requireNoMore(arguments, 1);
  return connect(options, () => {
    const message = "only Node can open a port by its path: give a Web Serial port, or a link";
    throw new LeafsignError("INVALID_ARGUMENT", message);
  });
}
