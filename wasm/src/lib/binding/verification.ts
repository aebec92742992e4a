// Drives wasm/exports/verify.c.
import { HBS_INVALID, HBS_OK, type VerifyExports } from "../../generated/abi.js";
import { LeafsignError } from "../util/errors.js";
import { keyError } from "./inspect.js";
import type { CoreModule, Mode } from "./module.js";
import { noSignature, readFrom, verifyModule } from "./verify-module.js";

/** The verification whose state is in the module. Others hold a copy of theirs. */
let resident: Verification | undefined;

/** Makes room in the module for another verification. */
function admit(next: Verification): void {
  resident?.park();
  resident = next;
}

/**
 * All verifications share the module's one session, and swap their state in and out. So one that
 * is abandoned leaves nothing to free.
 */
export class Verification {
  private parked: Uint8Array | undefined;
  private finished = false;

  constructor(
    publicKey: Uint8Array,
    private readonly signature: Uint8Array,
    algorithm: string | undefined,
    mode: Mode,
  ) {
    const module = verifyModule();
    module.putMode(mode);
    if (algorithm !== undefined) module.putName(algorithm);
    this.enter();
    const status = module.exports.verifyInit(
      algorithm !== undefined,
      module.put(publicKey),
      readFrom(signature),
    );
    if (status !== HBS_OK && status !== HBS_INVALID) {
      this.leave();
      throw keyError(status, publicKey, algorithm);
    }
  }

  update(chunk: Uint8Array): void {
    const module = this.enter();
    module.stream(chunk, module.exports.verifyUpdate);
  }

  finish(): boolean {
    const status = this.enter().exports.verifyFinal();
    this.leave();
    return status === HBS_OK;
  }

  park(): void {
    const module = verifyModule();
    const session = module.exports.session();
    this.parked = module.heap.slice(session, session + module.exports.sessionBytes());
  }

  private enter(): CoreModule<VerifyExports> {
    if (this.finished) {
      throw new LeafsignError("INVALID_STATE", "this verifier has already given its verdict");
    }
    const module = verifyModule();
    if (resident !== this) {
      admit(this);
      if (this.parked) module.heap.set(this.parked, module.exports.session());
    }
    readFrom(this.signature);
    return module;
  }

  private leave(): void {
    this.finished = true;
    resident = undefined;
    readFrom(noSignature);
  }
}
