import { type hbs_status, hbs_traversal } from "../../generated/abi.js";
import { concat, fromBigInt, randomBytes } from "../util/bytes.js";
import { LeafsignError } from "../util/errors.js";
import { Engine, type EngineHooks, type Traversal } from "./engine.js";
import type { Mode } from "./module.js";
import type { ParameterSet } from "./selected-set.js";

export interface SignOptions extends Mode {
  /** For a stateful key. Each must be above the one before. */
  index?: bigint | undefined;
  /** SLH-DSA and SPHINCS+ hedge each signature with fresh random bytes, unless this is set. */
  deterministic?: boolean | undefined;
  /** Those n bytes, for a test that must give them. */
  random?: Uint8Array | undefined;
}

export const indexBytes = 32;

export function encodeIndex(index: bigint): Uint8Array {
  if (BigInt.asUintN(8 * indexBytes, index) !== index) {
    throw new LeafsignError("INVALID_ARGUMENT", `${index.toString()} is not a signature number`);
  }
  return fromBigInt(index, indexBytes);
}

/** The bytes that hedge a signature, or `undefined` if it takes none. */
export function randomFor(
  set: ParameterSet,
  { deterministic, random }: SignOptions,
): Uint8Array | undefined {
  const size = deterministic ? 0 : set.randomBytes;
  if (random && random.length !== size) {
    throw new LeafsignError("INVALID_ARGUMENT", `this signature takes ${size} random bytes`);
  }
  return size === 0 ? undefined : (random ?? randomBytes(size));
}

/**
 * A private key that signs at whatever index it is told. It stores nothing, so it cannot know that
 * an index was used by an earlier process: that is why the package does not export it.
 */
export class SeededKey {
  readonly engine: Engine;
  private written: Uint8Array[] = [];
  private random: Uint8Array | undefined;

  constructor(
    algorithm: string,
    seed: Uint8Array,
    traversal: Traversal = "none",
    hooks: Pick<EngineHooks, "onLeaves" | "findSubtree"> = {},
  ) {
    const engine = new Engine(algorithm, {
      ...hooks,
      onSignatureBytes: (bytes) => this.written.push(bytes),
      onRandom: (out) => {
        if (this.random) out.set(this.random);
        return this.random !== undefined;
      },
    });
    const { exports } = engine;
    const workBytes = exports.signerBytes(hbs_traversal[traversal]);
    const work = engine.allocate(
      workBytes >>> 0,
      `${engine.set.algorithm} needs more memory for this than WebAssembly can have`,
    );
    const reports = hooks.onLeaves !== undefined;
    engine.check(exports.signerOpen(engine.put(seed), work, workBytes, reports));
    if (hooks.findSubtree) engine.check(exports.useSubtrees());
    this.engine = engine;
  }

  publicKey(): Uint8Array {
    this.engine.check(this.engine.exports.signerPublicKey());
    return this.engine.take(this.engine.set.publicKeyBytes);
  }

  sign(message: Uint8Array, options: SignOptions = {}): Uint8Array {
    this.begin(options);
    do {
      this.update(message);
    } while (this.wantsMessageAgain());
    return this.finish();
  }

  begin(options: SignOptions): void {
    const { engine } = this;
    const { index, deterministic = false } = options;
    if (engine.set.stateful !== (index !== undefined)) {
      throw new LeafsignError(
        "INVALID_ARGUMENT",
        "a stateful key needs an index, and a stateless one none",
      );
    }
    this.random = randomFor(engine.set, options);
    engine.putMode(options);
    engine.put(encodeIndex(index ?? 0n));
    engine.check(engine.exports.signInit(deterministic));
  }

  /** The start of a stateful key's signature, which does not depend on the message. */
  head(): Uint8Array {
    return this.output(() => this.engine.exports.signHead());
  }

  update(chunk: Uint8Array): void {
    this.engine.stream(chunk, this.engine.exports.signUpdate);
  }

  wantsMessageAgain(): boolean {
    return Boolean(this.engine.exports.signAgain());
  }

  finish(): Uint8Array {
    return this.output(() => this.engine.exports.signFinal());
  }

  /** Ends a signature that is under way, if there is one, and writes none of it. */
  abandon(): void {
    this.engine.exports.signAbandon();
  }

  /** Wipes the secrets. */
  close(): void {
    this.engine.exports.signerClose();
  }

  private output(write: () => hbs_status): Uint8Array {
    try {
      this.engine.check(write());
      return concat(this.written);
    } finally {
      this.written = [];
    }
  }
}
