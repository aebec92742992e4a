// The entry point "leafsign/board" in Node, where a port can be a path.
import { openSerial } from "./cli/links/serial.js";
import type { Board, ConnectOptions } from "./lab/scripting/board-types.js";
import { connect } from "./lab/scripting/board.js";
import { requireNoMore } from "./lib/util/options.js";

export async function connectBoard(options: ConnectOptions): Promise<Board> {
  requireNoMore(arguments, 1);
  return connect(options, openSerial);
}
