// Drives wasm/exports/digest.c.
import { HBS_PREHASH_UNKNOWN } from "../../generated/abi.js";
import { canonicalDigest } from "./digest-names.js";
import { EngineModule } from "./engine.js";

/** One streaming hash. SHAKE-128 gives 32 bytes, and SHAKE-256 gives 64. */
export class Digest {
  readonly name: string;
  private readonly module = new EngineModule();

  constructor(name: string) {
    this.name = canonicalDigest(name);
    this.restart();
  }

  restart(): this {
    this.module.putName(this.name, "digest", HBS_PREHASH_UNKNOWN);
    this.module.check(this.module.exports.digestInit(), this.name);
    return this;
  }

  /** Clears what the instance keeps of its input. */
  wipe(inputBytes: number): void {
    this.restart().update(new Uint8Array(inputBytes));
  }

  update(chunk: Uint8Array): this {
    this.module.stream(chunk, this.module.exports.digestUpdate);
    return this;
  }

  finish(): Uint8Array<ArrayBuffer> {
    return this.module.take(this.module.exports.digestFinal());
  }
}

let shared: Digest | undefined;

/** For small inputs, which may hold secrets. */
export function sha256(bytes: Uint8Array): Uint8Array {
  shared ??= new Digest("SHA2-256");
  const digest = shared.restart().update(bytes).finish();
  shared.wipe(bytes.length);
  return digest;
}
