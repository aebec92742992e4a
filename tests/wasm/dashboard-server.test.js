import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { cli } from "../support/paths.js";
import { startForTest } from "../support/process.js";
import { scratchFolder } from "../support/scratch.js";

const startDashboard = (...flags) =>
  startForTest(process.execPath, [cli, "dashboard", "--no-open", "--json", ...flags]);

async function serve(...flags) {
  return new URL(JSON.parse(await startDashboard("--port", "0", ...flags).next()).url);
}

async function statusOf(url, path, headers = {}) {
  const [response] = await once(
    get({ host: url.hostname, port: url.port, path, headers }),
    "response",
  );
  response.resume();
  return response.statusCode;
}

function openSocket(url, options = { origin: url.origin }) {
  const socket = new WebSocket(`ws://${url.host}/emulator`, options);
  onTestFinished(() => socket.terminate());
  return socket;
}

async function readUntil(socket, word) {
  let text = "";
  while (!text.includes(word)) text += (await once(socket, "message"))[0];
  return text;
}

test("it serves the page on loopback, under local names only, and nothing beside it", async () => {
  const url = await serve();
  expect(url.hostname).toBe("127.0.0.1");
  expect(await (await fetch(url)).text()).toContain("<title>");
  expect(await statusOf(url, "/", { host: `localhost:${url.port}` })).toBe(200);
  expect(await statusOf(url, "/", { host: `rebound.example:${url.port}` })).toBe(403);
  for (const path of ["/../../package.json", "/%2e%2e/esm/index.js", "/..%2fesm/index.js", "/%"]) {
    expect(await statusOf(url, path)).toBe(404);
  }
});

test("only its own page reaches the emulated board", async () => {
  const url = await serve();
  const rebound = `rebound.example:${url.port}`;
  for (const options of [
    {},
    { origin: "null" },
    { origin: "http://other.example" },
    { origin: "http://127.0.0.1:1" },
    { origin: `http://${rebound}`, headers: { host: rebound } },
  ]) {
    await expect(once(openSocket(url, options), "open")).rejects.toThrow(/403/);
  }
  await expect(once(openSocket(url), "open")).resolves.toEqual([]);
});

test("it runs a bounded number of boards", async () => {
  const url = await serve();
  for (let i = 0; i < 4; i++) await readUntil(openSocket(url), "h");
  const [code, reason] = await once(openSocket(url), "close");
  expect([code, String(reason)]).toEqual([1013, expect.stringContaining("disconnect one")]);
});

test("it says whether there is an emulated board", async () => {
  const ask = async (url) => (await fetch(new URL("server.json", url))).json();
  expect(await ask(await serve())).toEqual({ emulator: true });
  expect(await ask(await serve("--emulator", "missing"))).toEqual({ emulator: false });
});

test("a port that is taken is named", async () => {
  const { port } = await serve();
  await expect(startDashboard("--port", port).next()).rejects.toThrow(
    `ended with 2: leafsign: cannot listen on port ${port}: address already in use`,
  );
});

test("a malformed request is answered, and the server goes on", async () => {
  const url = await serve();
  const ranges = { "bytes=10-5": 416, "bytes=999999-": 416, "bytes=0-0": 206, "lines=a": 200 };
  for (const [range, status] of Object.entries(ranges)) {
    expect(await statusOf(url, "/", { range })).toBe(status);
  }
  const upgrade = `Origin: ${url.origin}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n`;
  for (const [target, headers = "Connection: close\r\n"] of [
    ["/%00"],
    ["/index.html/x"],
    [`/${"a".repeat(5000)}`],
    ["*"],
    ["http://[/"],
    ["/", "Content-Length: -1\r\n"],
    ["/emulator", upgrade],
    ["http://[/", upgrade],
  ]) {
    const socket = connect(url.port, url.hostname);
    socket.write(`GET ${target} HTTP/1.1\r\nHost: ${url.host}\r\n${headers}\r\n`);
    expect((await socket.toArray()).join("")).toMatch(/^HTTP\/1.1 40[04] /);
  }
  expect(await statusOf(url, "/")).toBe(200);
});

/** A socket to a shell script in the emulator's place, which runs in `folder`. */
async function socketTo(script) {
  const folder = scratchFolder();
  const emulator = join(folder, "emulator");
  writeFileSync(emulator, `#!/bin/sh\ncd "${folder}"\n${script}\n`, { mode: 0o755 });
  const socket = openSocket(await serve("--emulator", emulator, "--firmware", emulator));
  await once(socket, "open");
  return { socket, path: (name) => join(folder, name) };
}

/** Far more than the kernel's buffers hold. */
const flood = 128 * 2 ** 20;
const patience = { timeout: 60_000 };

function sendFlood(socket) {
  const piece = Buffer.alloc(65536);
  for (let sent = 0; sent < flood; sent += piece.length) socket.send(piece);
}

test("a page waits for a board that does not read, and loses nothing", async () => {
  const { socket, path } = await socketTo(
    `until [ -e go ]; do sleep 0.1; done; head -c ${flood} | wc -c`,
  );
  sendFlood(socket);
  await sleep(2000);
  const waiting = socket.bufferedAmount;
  writeFileSync(path("go"), "");
  expect(Number(await readUntil(socket, "\n"))).toBe(flood);
  expect(waiting).toBeGreaterThan(flood / 2);
});

test("a board waits for a page that does not read, and loses nothing", async () => {
  const { socket, path } = await socketTo(`head -c ${flood} /dev/zero; touch done`);
  let received = 0;
  socket.on("message", (data) => (received += data.length)).pause();
  await sleep(2000);
  expect(existsSync(path("done"))).toBe(false);
  socket.resume();
  await once(socket, "close");
  expect(received).toBe(flood);
});

test("a board that does not read is stopped when its page goes", async () => {
  const { socket, path } = await socketTo("echo $$ >pid; echo ready; exec sleep 100");
  await expect.poll(() => readFileSync(path("pid"), "utf8"), patience).toMatch(/\n/);
  const status = `/proc/${readFileSync(path("pid"), "utf8").trim()}`;
  sendFlood(socket);
  await sleep(500);
  expect(existsSync(status)).toBe(true);
  socket.terminate();
  await expect.poll(() => existsSync(status), patience).toBe(false);
});

test("pings are answered, but not queued for a page that does not read", async () => {
  const { socket } = await socketTo("head -c 1");
  socket.ping();
  await once(socket, "pong");
  const [pings, payload] = [200_000, Buffer.alloc(125)];
  let pongs = 0;
  socket.on("pong", () => pongs++).pause();
  for (let i = 0; i < pings; i++) socket.ping(payload);
  await new Promise((sent) => socket.send("x", sent));
  socket.resume();
  await once(socket, "close");
  expect(pongs).toBeLessThan(pings);
});

test("it outlives a lack of file descriptors", async () => {
  const command = [process.execPath, cli, "dashboard", "--no-open", "--json", "--port", "0"];
  const server = startForTest("sh", ["-c", 'ulimit -n 128; exec "$@"', "sh", ...command]);
  const url = new URL(JSON.parse(await server.next()).url);
  const idle = Array.from({ length: 150 }, () => connect(url.port, url.hostname));
  // Those beyond its limit are dropped.
  await Promise.any(idle.map((socket) => once(socket.on("error", () => {}).resume(), "close")));
  await sleep(200);
  idle[0].write(`GET / HTTP/1.1\r\nHost: ${url.host}\r\n\r\n`);
  expect(String(await once(idle[0], "data"))).toMatch(/^HTTP\/1.1 500 /);
  const socket = openSocket(url, { origin: url.origin, createConnection: () => idle[1] });
  expect(String((await once(socket, "close"))[1])).toMatch(/too many open files/);
  for (const socket of idle) socket.destroy();
  await expect.poll(() => statusOf(url, "/"), patience).toBe(200);
});
