// The emulated board that `leafsign dashboard` starts for each WebSocket.
import type { Link } from "@leafsign/lab";
import type { Transport } from "./transport";

const serverGone = "leafsign dashboard does not answer. Check that it still runs";

async function serverHasEmulator(): Promise<boolean> {
  try {
    const server = (await (await fetch("server.json")).json()) as { emulator?: unknown };
    return server.emulator === true;
  } catch {
    return false;
  }
}

function socketLink(socket: WebSocket): Link {
  let closedHere = false;
  const reader = new ReadableStream<Uint8Array>({
    start(controller) {
      socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
        controller.enqueue(new Uint8Array(data));
      };
      socket.onclose = ({ reason, wasClean }) => {
        if (closedHere) return;
        if (wasClean && reason === "") controller.close();
        else controller.error(new Error(reason || serverGone));
      };
    },
  }).getReader();

  return {
    emulated: true,
    read: async () => (await reader.read()).value,
    write(bytes) {
      // If the socket has closed, `read` reports why.
      if (socket.readyState === WebSocket.OPEN) socket.send(bytes);
      return Promise.resolve();
    },
    async close() {
      closedHere = true;
      socket.close();
      await reader.cancel().catch(() => undefined);
    },
  };
}

export const emulator: Transport = {
  name: "WebSocket",
  action: "Connect to the emulated board",
  summary: "No hardware needed. It runs the firmware image that you would flash.",

  whyUnavailable: async () =>
    (await serverHasEmulator())
      ? undefined
      : "This server has no emulated board. To get one, type “make run” in a clone of leafsign.",

  open() {
    const address = new URL("emulator", document.baseURI);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    return new Promise((resolve, reject) => {
      socket.onopen = () => {
        resolve(socketLink(socket));
      };
      socket.onclose = () => {
        reject(new Error(serverGone));
      };
    });
  },
};
