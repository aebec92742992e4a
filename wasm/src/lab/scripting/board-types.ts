// The types of "leafsign/board".
import type { Mode } from "../../lib/binding/module.js";
import type { Bytes } from "../../lib/util/bytes.js";
import type { AnyOperation } from "../bench/operations.js";
import type { KeyStatus } from "../board/device-key.js";
import type { WebSerialPort } from "../board/serial-link.js";

/** Any pipe of bytes to a board, such as a socket or a child process. */
export interface ByteLink {
  /** The next bytes, or `undefined` once the link has ended. */
  read(): Promise<Uint8Array | undefined>;
  write(bytes: Uint8Array): void | Promise<void>;
  /** It must also end a pending read, and may be called more than once. */
  close(): void | Promise<void>;
}

/** Give either `port` or `link`. */
export interface ConnectOptions {
  /** In Node, a serial port's path. In a page, a Web Serial port that is not yet open. */
  port?: string | WebSerialPort | undefined;
  link?: ByteLink | undefined;
  /** Sees every line of the protocol. */
  onLine?: ((line: string, direction: "sent" | "received") => void) | undefined;
}

export interface RunOptions {
  onProgress?: ((done: number, total: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** What a figure was taken on. */
export interface Platform {
  chip: string;
  board?: string | undefined;
  clockHz?: number | undefined;
  waitStates?: number | undefined;
  compiler?: string | undefined;
  flags?: string | undefined;
  commit?: string | undefined;
}

export interface BoardInfo extends Platform {
  source: "measured" | "emulated";
  board: string;
  clockHz: number;
  waitStates: number;
  /** False if the crystal did not start, and the board runs on its internal oscillator. */
  onCrystal: boolean;
  freeBytes: number;
}

export interface BenchOptions extends RunOptions {
  /** A parameter set, or a hash for "compress" and "hash". */
  algorithm: string;
  operation: AnyOperation;
  runs?: number | undefined;
  /** For "load" and "sign". Default: "bds". */
  traversal?: "none" | "bds" | "cache" | undefined;
  kernels?: "tuned" | "portable" | undefined;
}

/** The record that `leafsign bench --json` prints. */
export interface BenchRecord {
  format: 1;
  algorithm: string;
  research?: true | undefined;
  operation: AnyOperation;
  source: "measured" | "emulated";
  runs: number;
  traversal?: "none" | "bds" | "cache" | undefined;
  messageBytes?: number | undefined;
  cycles: { min: number; mean: number; max: number };
  stackBytes?: number | undefined;
  workBytes: number;
  hashCalls: number;
  compressions: number;
  chainSteps: number;
  hashShare?: number | undefined;
  publicKeyBytes?: number | undefined;
  signatureBytes?: number | undefined;
  kernels: string;
  seeds: "fixed";
  checked: boolean;
  platform: Platform;
}

export interface BoardVerifyOptions extends Mode, RunOptions {
  /** Raw, or a key file as `verify` takes it. */
  publicKey: Bytes | string;
  signature: Bytes;
  message: Bytes;
  algorithm?: string | undefined;
}

/** The key that the board makes, keeps and counts for itself. */
export interface DeviceKey {
  status(): Promise<KeyStatus>;
  /** It fails if the board has a key already, or no random number generator. */
  generate(
    options: { algorithm: string } & RunOptions,
  ): Promise<Extract<KeyStatus, { state: "ready" }>>;
  /** The host verifies the signature before it gives it. A stateless key has no `index`. */
  sign(
    message: Bytes,
    options?: Mode & RunOptions,
  ): Promise<{ signature: Uint8Array; index?: bigint }>;
  /** Destroys the key for good. `id` is the key's own, or "damaged" or "newer". */
  erase(id: string): Promise<void>;
}

export interface Board {
  readonly info: BoardInfo;
  readonly key: DeviceKey;
  /** 24 MHz with no wait states, which the board starts at, or the chip's top speed. */
  setClock(clock: 24 | "full"): Promise<void>;
  /** The host checks the benchmark's outputs against its own. */
  bench(options: BenchOptions): Promise<BenchRecord>;
  /** The board's verdict. If the host's differs, it throws `CHECK_FAILED`. */
  verify(options: BoardVerifyOptions): Promise<boolean>;
  close(): Promise<void>;
}
