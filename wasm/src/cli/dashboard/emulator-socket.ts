// Joins a WebSocket to an emulated board. Each side waits for the other, so nothing piles up here.
import type { WebSocket } from "ws";
import type { Link } from "../../lab/board/link.js";
import { messageOf } from "../../lib/util/errors.js";
import { type EmulatorPaths, startEmulator } from "../links/emulator.js";

/** A WebSocket's close reason holds 123 bytes. */
const maxReasonBytes = 123;
const internalError = 1011;
const pingMilliseconds = 1000;

function toBoard(socket: WebSocket, link: Link): void {
  let unwritten = 0;
  socket.on("message", (data: Buffer) => {
    unwritten++;
    socket.pause();
    void link.write(data).then(() => {
      if (--unwritten === 0) socket.resume();
    });
  });
  // A paused socket learns that its page has gone only by writing to it.
  const pinging = setInterval(() => {
    if (socket.isPaused && socket.bufferedAmount === 0) socket.ping();
  }, pingMilliseconds);
  socket.on("close", () => {
    clearInterval(pinging);
    void link.close();
  });
}

/** A send fails only once the socket has closed, which ends the board and so the loop. */
async function toPage(socket: WebSocket, link: Link): Promise<void> {
  for (let bytes = await link.read(); bytes; bytes = await link.read()) {
    await new Promise((sent) => {
      socket.send(bytes, sent);
    });
  }
}

export async function bridge(socket: WebSocket, paths: EmulatorPaths): Promise<void> {
  socket.on("ping", (data) => {
    if (socket.bufferedAmount === 0) socket.pong(data);
  });
  try {
    const link = startEmulator(paths);
    toBoard(socket, link);
    await toPage(socket, link);
    socket.close();
  } catch (error) {
    const reason = messageOf(error).replace(/[^ -~]/g, "?");
    socket.close(internalError, reason.slice(0, maxReasonBytes));
  }
}
