// Serves the dashboard on loopback, and an emulated board to each of its pages that asks.
import { once } from "node:events";
import { type IncomingMessage, type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import send from "send";
import { WebSocketServer } from "ws";
import { messageOf } from "../../lib/util/errors.js";
import { bridge } from "./emulator-socket.js";
import { type EmulatorPaths, whyNoEmulator } from "../links/emulator.js";
import { printWarning } from "../common/output.js";

const loopback = "127.0.0.1";

/** Each one keeps a core busy while it computes. */
const maxEmulators = 4;

const tryAgainLater = 1013;

/** Another site can point its own name at 127.0.0.1, but it cannot make that name one of these. */
function hasLocalHost({ headers }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "");
}

/** Any page may open a WebSocket to loopback, so only those that this server served are let in. */
function isOwnPage(request: IncomingMessage): boolean {
  return hasLocalHost(request) && request.headers.origin === `http://${request.headers.host ?? ""}`;
}

interface HttpError {
  status: number;
  headers?: Record<string, string>;
}

function sendFile(folder: string, request: IncomingMessage, response: ServerResponse): void {
  const [address = ""] = (request.url ?? "").split("?");
  // The packed package has the images only once, beside the dashboard's folder.
  const image = /^\/firmware(\/.+)/.exec(address)?.[1];
  const [root, path] = image ? [join(folder, "../firmware"), image] : [folder, address];
  // Another version may be served at this address tomorrow.
  response.setHeader("Cache-Control", "no-store");
  send(request, path, { root, etag: false, lastModified: false })
    .on("error", ({ status, headers }: HttpError) => {
      // A path that is malformed, or leads out of the folder, names no file.
      const code = status === 400 || status === 403 ? 404 : status;
      if (response.headersSent) response.destroy();
      else response.writeHead(code, { ...headers, "Content-Length": 0 }).end();
    })
    .pipe(response);
}

/** Returns the page's address. Port 0 takes any free one. */
export async function serveDashboard(
  folder: string,
  port: number,
  paths: EmulatorPaths,
): Promise<string> {
  const server = createServer((request, response) => {
    if (!hasLocalHost(request)) {
      response.writeHead(403).end("The dashboard answers only as 127.0.0.1 or localhost.\n");
    } else if (request.url === "/server.json") {
      response.writeHead(200, { "Content-Type": "application/json", "Cache-Control": "no-store" });
      response.end(JSON.stringify({ emulator: whyNoEmulator(paths) === undefined }));
    } else {
      sendFile(folder, request, response);
    }
  });

  const sockets = new WebSocketServer({
    noServer: true,
    path: "/emulator",
    maxPayload: 65536,
    // It would queue a pong for every ping, read or not. The bridge answers them.
    autoPong: false,
  });
  server.on("upgrade", (request, stream, head) => {
    stream.on("error", () => stream.destroy());
    if (!isOwnPage(request)) {
      stream.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => stream.destroy());
      return;
    }
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // ws closes the socket itself after an error; without a listener it would end the server.
      socket.on("error", () => undefined);
      if (sockets.clients.size > maxEmulators) {
        socket.close(tryAgainLater, `${maxEmulators} emulated boards are running: disconnect one`);
      } else {
        void bridge(socket, paths);
      }
    });
  });

  await once(server.listen(port, loopback), "listening");
  // Such as a connection that cannot be accepted. The others go on.
  server.on("error", (error) => {
    printWarning(messageOf(error));
  });
  return `http://${loopback}:${(server.address() as AddressInfo).port}/`;
}
