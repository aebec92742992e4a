// The board's client for scripts. It checks each call before anything reaches the board.
import { traversals } from "../../lib/binding/engine.js";
import type { Mode } from "../../lib/binding/module.js";
import { preHashFor, verifyingKey } from "../../lib/keys/verifying-key.js";
import { viewOf } from "../../lib/util/bytes.js";
import { LeafsignError } from "../../lib/util/errors.js";
import {
  requireKnown,
  requireKnownOrResult,
  requireNoMore,
  requireObject,
  requireType,
} from "../../lib/util/options.js";
import { allOperations } from "../bench/operations.js";
import { kernelChoices } from "../bench/workload.js";
import { Board as Client } from "../board/board.js";
import { DeviceKey as KeyClient } from "../board/device-key.js";
import type { Link } from "../board/link.js";
import { openWebSerial } from "../board/serial-link.js";
import type { BenchRecord, Board, ConnectOptions, DeviceKey, RunOptions } from "./board-types.js";
import { requireOneOf } from "./checks.js";

const runNames = ["onProgress", "signal"];
const modeNames = ["context", "preHash", "internal"];

function runOptions(options: RunOptions, names: string[], check = requireKnown): RunOptions {
  requireObject(options, `this call takes an object with ${names.join(", ")}`);
  check(options, [...names, ...runNames]);
  const { onProgress, signal } = options;
  requireType(onProgress, "function", "onProgress");
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw new LeafsignError("INVALID_ARGUMENT", "signal must be an AbortSignal");
  }
  return { onProgress, signal };
}

function modeOf({ context, preHash, internal }: Mode): Mode {
  requireType(preHash, "string", "preHash");
  requireType(internal, "boolean", "internal");
  return {
    context: context === undefined ? context : viewOf(context, "context"),
    preHash,
    internal,
  };
}

/** Lets a check for an optional value refuse a missing one. */
const required = (value: unknown): unknown => value ?? null;

function deviceKeyOf(client: Client): DeviceKey {
  const key = new KeyClient(client);
  return {
    async status() {
      requireNoMore(arguments, 0);
      return key.status();
    },
    async generate(options) {
      requireNoMore(arguments, 1);
      const run = runOptions(options, ["algorithm"]);
      requireType(required(options.algorithm), "string", "algorithm");
      return key.generate(options.algorithm, run);
    },
    async sign(message, options = {}) {
      requireNoMore(arguments, 2);
      const run = runOptions(options, modeNames);
      return key.sign(viewOf(message, "message"), { ...modeOf(options), ...run });
    },
    async erase(id) {
      requireNoMore(arguments, 1);
      requireType(required(id), "string", "id");
      return key.erase(id);
    },
  };
}

function boardOf(client: Client): Board {
  return {
    get info() {
      return client.info;
    },
    key: deviceKeyOf(client),
    async setClock(clock) {
      requireNoMore(arguments, 1);
      requireOneOf(required(clock), [24, "full"], "clock");
      return client.setClock(clock === 24 ? "24" : clock);
    },
    async bench(options) {
      requireNoMore(arguments, 1);
      const run = runOptions(options, ["algorithm", "operation", "runs", "traversal", "kernels"]);
      requireOneOf(required(options.operation), allOperations, "operation");
      requireOneOf(options.traversal, traversals, "traversal");
      requireOneOf(options.kernels, kernelChoices, "kernels");
      // Only a host's record lacks cycles.
      const record: Omit<BenchRecord, "cycles"> = await client.bench(options, run);
      return record as BenchRecord;
    },
    async verify(options) {
      requireNoMore(arguments, 1);
      const names = ["publicKey", "signature", "message", "algorithm", ...modeNames];
      const run = runOptions(options, names, requireKnownOrResult);
      const key = verifyingKey(options.publicKey, options.algorithm);
      const signed = {
        signature: viewOf(options.signature, "signature"),
        message: viewOf(options.message, "message"),
      };
      const mode = { ...modeOf(options), preHash: preHashFor(key, options) };
      return client.verify({ ...key, ...signed, ...mode }, run);
    },
    close: () => client.close(),
  };
}

/** Opens a serial port by its path, where the platform can. */
type OpenPath = (path: string) => Promise<Link>;

async function linkOf({ port, link }: ConnectOptions, openPath: OpenPath): Promise<Link> {
  if (link !== undefined && port === undefined) {
    for (const method of ["read", "write", "close"] as const) {
      requireType(
        required((Object(link) as Record<string, unknown>)[method]),
        "function",
        `link.${method}`,
      );
    }
    return {
      // The emulator is known by its chip's id.
      emulated: false,
      read: async () => link.read(),
      write: async (bytes) => link.write(bytes),
      close: async () => link.close(),
    };
  }
  if (link === undefined && typeof port === "string") return openPath(port);
  if (link === undefined && typeof port === "object" && "setSignals" in Object(port)) {
    return openWebSerial(port);
  }
  const message = "give either port, as a path or a Web Serial port, or link";
  throw new LeafsignError("INVALID_ARGUMENT", message);
}

export async function connect(options: ConnectOptions, openPath: OpenPath): Promise<Board> {
  requireObject(options, 'connectBoard takes an object, such as { port: "/dev/ttyACM0" }');
  requireKnown(options, ["port", "link", "onLine"]);
  const { onLine } = options;
  requireType(onLine, "function", "onLine");
  return boardOf(await Client.connect(await linkOf(options, openPath), { onLine }));
}
