// The module that signs and benchmarks: all of wasm/exports but verify.c.
import { LeafsignError } from "../util/errors.js";
import { engineWasm } from "../../generated/engine.js";
import type { BenchExports } from "./bench-exports.js";
import { CoreModule, type HostExports, compile } from "./module.js";

interface EngineExports extends HostExports, BenchExports {
  select(): number;
  publicKeyBytes(): number;
  signatureBytes(): number;
  seedBytes(): number;
  randomBytes(): number;
  isStateful(): number;
  isResearch(): number;
  totalHeight(): number;
  signingLeaves(): number;

  signerBytes(traversal: number): number;
  signerOpen(seedBytes: number, work: number, workBytes: number, reports: boolean): number;
  signerPublicKey(): number;
  signInit(deterministic: boolean): number;
  signAgain(): number;
  signUpdate: (size: number) => void;
  signHead(): number;
  signFinal(): number;
  signAbandon(): void;
  signerClose(): void;

  levelShape(level: number): number;
  aimAtTree(level: number): void;
  makePart(number: number): number;
  checkPart(number: number): number;
  useParts(): number;

  digestInit(): number;
  digestUpdate: (size: number) => void;
  digestFinal(): number;
}

/** In the order of `hbs_traversal`. */
export const traversals = ["none", "bds", "cache"] as const;
export type Traversal = (typeof traversals)[number];

export interface EngineHooks {
  onSignatureBytes?: (bytes: Uint8Array) => void;
  /** Fills the bytes, or returns false. */
  onRandom?: (out: Uint8Array) => boolean;
  /** Returns false to cancel. */
  onLeaves?: (count: number) => boolean;
  findPart?: (level: number, number: number) => Uint8Array | undefined;
  onProgress?: (done: number, total: number) => void;
}

const pageBytes = 65536;

let compiled: WebAssembly.Module | undefined;

export function compiledEngine(): WebAssembly.Module {
  return (compiled ??= compile(engineWasm));
}

/** A new instance. Its memory goes when it does. */
export class EngineModule extends CoreModule<EngineExports> {
  constructor(hooks: EngineHooks = {}) {
    super(compiledEngine(), {
      leavesMade: (count: number) => hooks.onLeaves?.(count) ?? true,
      readPart: (level: number, number: number, address: number) => {
        const part = hooks.findPart?.(level, number);
        if (part) this.heap.set(part, address);
        return part !== undefined;
      },
      nanoseconds: () => performance.now() * 1e6,
      progress: (done: number, total: number) => hooks.onProgress?.(done, total),
      random: (address: number, size: number) =>
        hooks.onRandom?.(this.heap.subarray(address, address + size)),
      writeSignature: (address: number, size: number) =>
        hooks.onSignatureBytes?.(this.heap.slice(address, address + size)),
    });
  }

  /** Adds `size` bytes to the memory and returns their address, or throws with `complaint`. */
  allocate(size: number, complaint: string): number {
    try {
      return this.exports.memory.grow(Math.ceil(size / pageBytes)) * pageBytes;
    } catch (cause) {
      throw new LeafsignError("OUT_OF_MEMORY", complaint, { cause });
    }
  }
}

/** An instance for one parameter set. */
export class Engine extends EngineModule {
  /** The set's canonical name. */
  readonly algorithm: string;

  constructor(algorithm: string, hooks: EngineHooks = {}) {
    super(hooks);
    this.putName(algorithm);
    this.check(this.exports.select(), algorithm);
    this.algorithm = this.takeName();
  }
}
