// One instance of the C core. The other side of these exports is wasm/exports/host.c.
import { type Bytes, viewOf } from "../util/bytes.js";
import { type ErrorCode, LeafsignError } from "../util/errors.js";

export interface HostExports {
  memory: WebAssembly.Memory;
  window(): number;
  windowBytes(): number;
  name(): number;
  nameBytes(): number;
  statusText(status: number): number;
  setMode(contextBytes: number, preHashed: boolean, internal: boolean): number;
}

/** The modes of FIPS 205, section 10. Only SLH-DSA has them: other sets refuse them. */
export interface Mode {
  /** At most 255 bytes that the signature is bound to. Empty by default. */
  context?: Bytes | undefined;
  /** `"SHA2-256"`, `"SHAKE-128"` and so on. The library applies it: pass the whole message. */
  preHash?: string | undefined;
  /** The message is signed as it is, with no context and no pre-hash. */
  internal?: boolean | undefined;
}

/** The values of `hbs_status` that TypeScript tells apart. */
export const Status = {
  ok: 0,
  invalid: 1,
  workspace: 5,
  cancelled: 7,
  selfTest: 10,
  messageChanged: 13,
  unknownPreHash: 15,
  firstOfKey: 20,
  keyMismatch: 24,
  firstOfName: 40,
} as const;

function codeOf(status: number): ErrorCode {
  if (status >= Status.firstOfName) return "UNKNOWN_ALGORITHM";
  if (status > Status.keyMismatch) return "ALGORITHM_REQUIRED";
  if (status === Status.keyMismatch) return "KEY_MISMATCH";
  if (status >= Status.firstOfKey) return "INVALID_KEY";
  if (status === Status.cancelled) return "CANCELLED";
  if (status === Status.messageChanged) return "MESSAGE_CHANGED";
  if (status === Status.workspace) return "OUT_OF_MEMORY";
  return status === Status.selfTest ? "CHECK_FAILED" : "INVALID_ARGUMENT";
}

/** The value of a hex digit (0-9 or a-f), from its character code. */
const nibble = (code: number): number => (code & 15) + 9 * (code >> 6);

interface EmbeddedWasm {
  readonly hex: string;
  /** Set on workerd, which forbids compiling at run time. */
  module?: WebAssembly.Module;
}

export function compile({ hex, module }: EmbeddedWasm): WebAssembly.Module {
  if (module) return module;
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = (nibble(hex.charCodeAt(2 * i)) << 4) | nibble(hex.charCodeAt(2 * i + 1));
  }
  return new WebAssembly.Module(bytes);
}

/** Engines reserve some 10 GB of address space for each instance, and touch almost none of it. */
function instantiate(
  module: WebAssembly.Module,
  host: WebAssembly.ModuleImports,
): WebAssembly.Instance {
  try {
    return new WebAssembly.Instance(module, { host });
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    const message =
      "WebAssembly cannot reserve its memory: this process is out of address space. " +
      "Lift the limit (ulimit -v), or set NODE_OPTIONS=--disable-wasm-trap-handler, " +
      "with which Node 20.15 and newer reserve far less";
    throw new LeafsignError("OUT_OF_MEMORY", message, { cause });
  }
}

/** Shortens and escapes a name for an error message. */
function quoted(name: string): string {
  return JSON.stringify(name.length > 80 ? `${name.slice(0, 80)}...` : name);
}

export class CoreModule<Exports extends HostExports> {
  readonly exports: Exports;
  private readonly windowAddress: number;
  private readonly windowBytes: number;
  private view: Uint8Array;

  constructor(module: WebAssembly.Module, host: WebAssembly.ModuleImports) {
    const instance = instantiate(module, host);
    this.exports = instance.exports as unknown as Exports;
    this.windowAddress = this.exports.window();
    this.windowBytes = this.exports.windowBytes();
    this.view = new Uint8Array(this.exports.memory.buffer);
  }

  /** All of the module's memory. When the memory grows, the old view becomes empty. */
  get heap(): Uint8Array {
    if (this.view.length === 0) this.view = new Uint8Array(this.exports.memory.buffer);
    return this.view;
  }

  /** Copies as much as fits into the window, and returns how much that is. */
  put(bytes: Uint8Array): number {
    const part = bytes.length > this.windowBytes ? bytes.subarray(0, this.windowBytes) : bytes;
    this.heap.set(part, this.windowAddress);
    return part.length;
  }

  /** Passes any amount of data through the window. */
  stream(bytes: Uint8Array, consume: (size: number) => void): void {
    for (let offset = 0; offset < bytes.length; offset += this.windowBytes) {
      consume(this.put(bytes.subarray(offset)));
    }
  }

  take(size: number): Uint8Array<ArrayBuffer> {
    return this.heap.slice(this.windowAddress, this.windowAddress + size);
  }

  /** The first 32-bit words of the window. */
  words(count: number): number[] {
    return [...new Uint32Array(this.take(4 * count).buffer)];
  }

  text(address: number): string {
    return String.fromCharCode(...this.heap.subarray(address, this.heap.indexOf(0, address)));
  }

  putName(name: unknown, what = "algorithm", unknown: number = Status.firstOfName): void {
    if (typeof name !== "string") {
      throw new LeafsignError("INVALID_ARGUMENT", `${what} must be a string`);
    }
    // C stops at a NUL or at the buffer's end, so it would accept a name by its start alone.
    if (name.length >= this.exports.nameBytes() || /[^ -~]/.test(name)) {
      throw this.error(unknown, name);
    }
    const heap = this.heap;
    const address = this.exports.name();
    for (let i = 0; i < name.length; i++) heap[address + i] = name.charCodeAt(i);
    heap[address + name.length] = 0;
  }

  /** It uses the window and the name, so call it before putting anything else there. */
  putMode({ context, preHash, internal = false }: Mode): void {
    if (typeof internal !== "boolean") {
      throw new LeafsignError("INVALID_ARGUMENT", "internal must be true or false");
    }
    if (preHash !== undefined) this.putName(preHash, "preHash", Status.unknownPreHash);
    const contextBytes = context === undefined ? 0 : this.put(viewOf(context, "context"));
    this.check(this.exports.setMode(contextBytes, preHash !== undefined, internal), preHash);
  }

  takeName(): string {
    return this.text(this.exports.name());
  }

  /** The message quotes `name` if the status is about a name. */
  error(status: number, name?: string, detail = ""): LeafsignError {
    const aboutName =
      status >= Status.firstOfName ||
      status === Status.keyMismatch ||
      status === Status.unknownPreHash;
    const subject = aboutName && name !== undefined ? `${quoted(name)}: ` : "";
    const cause = this.text(this.exports.statusText(status));
    return new LeafsignError(codeOf(status), subject + cause + detail);
  }

  check(status: number, name?: string): void {
    if (status !== Status.ok) throw this.error(status, name);
  }
}
