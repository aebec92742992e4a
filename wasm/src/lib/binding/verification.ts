// Drives wasm/exports/verify.c.
import { toBigInt } from "../util/bytes.js";
import { LeafsignError } from "../util/errors.js";
import { verifyWasm } from "../../generated/verify.js";
import { CoreModule, type HostExports, type Mode, Status, compile } from "./module.js";

interface VerifyExports extends HostExports {
  session(): number;
  sessionBytes(): number;
  verifyInit(named: boolean, keyBytes: number, signatureBytes: number): number;
  verifyUpdate: (size: number) => void;
  verifyFinal(): number;
  inspect(named: boolean, keyBytes: number, signatureBytes: number): number;
  nextSignatureSet(cursor: number, signatureBytes: number): number;
  keyCandidates(keyBytes: number): void;
  setFacts(): number;
}

/** Far above any real signature, and safe to pass as a 32-bit size. */
const longestSignature = 2 ** 31 - 1;
const noBytes: Uint8Array = new Uint8Array(0);

let instance: CoreModule<VerifyExports> | undefined;
/** The signature that the module is reading from. */
let reading = noBytes;
/** The verification whose state is in the module. Others hold a copy of theirs. */
let resident: Verification | undefined;

function core(): CoreModule<VerifyExports> {
  instance ??= new CoreModule<VerifyExports>(compile(verifyWasm), {
    readSignature(offset: number, address: number, size: number): void {
      core().heap.set(reading.subarray(offset, offset + size), address);
    },
  });
  return instance;
}

export interface Description {
  /** The set's name. Levels of HSS that cannot be read are `H?-W?`. */
  algorithm: string;
  /** Whether the signature's length and headers fit the key. If not, the rest is not known. */
  fits: boolean;
  research?: boolean;
  /** The signature's number, under a stateful key. */
  index?: bigint;
}

const indexBytes = 32;

function reported(): Description {
  const module = core();
  const facts = module.take(indexBytes + 2);
  const [stateful, research] = facts.subarray(indexBytes);
  return {
    algorithm: module.takeName(),
    fits: true,
    research: research === 1,
    ...(stateful === 1 && { index: toBigInt(facts.subarray(0, indexBytes)) }),
  };
}

/** What a key and a signature say about themselves. This verifies nothing. */
export function describe(
  publicKey: Uint8Array,
  signature: Uint8Array,
  algorithm?: string,
): Description {
  const module = core();
  if (algorithm !== undefined) module.putName(algorithm);
  reading = signature;
  const signatureBytes = Math.min(signature.length, longestSignature);
  const status = module.exports.inspect(
    algorithm !== undefined,
    module.put(publicKey),
    signatureBytes,
  );
  reading = noBytes;
  if (status === Status.invalid) return { algorithm: module.takeName(), fits: false };
  if (status !== Status.ok) throw module.error(status, algorithm, keyDetail(status, publicKey));
  return reported();
}

/** Whether a verification would take the bytes as they are. */
export function isRawKey(publicKey: Uint8Array, algorithm: string | undefined): boolean {
  const module = core();
  if (algorithm !== undefined) module.putName(algorithm);
  const status = module.exports.inspect(algorithm !== undefined, module.put(publicKey), 0);
  // The key has passed, and the empty signature has not.
  return status === Status.invalid;
}

/** The sets that a signature could be of, by its length and headers alone. */
export function signatureCandidates(signature: Uint8Array): Description[] {
  const { exports } = core();
  const size = Math.min(signature.length, longestSignature);
  const found: Description[] = [];
  reading = signature;
  for (let at = exports.nextSignatureSet(0, size); at; at = exports.nextSignatureSet(at, size)) {
    found.push(reported());
  }
  reading = noBytes;
  return found;
}

/** The sets that a raw key could be for. The lower levels of HSS are `H?-W?`. */
export function keyCandidates(publicKey: Uint8Array): string[] {
  const module = core();
  module.exports.keyCandidates(module.put(publicKey));
  const names = module.takeName();
  return names === "" ? [] : names.split(" or ");
}

export interface SetFacts {
  /** The canonical name. */
  algorithm: string;
  publicKeyBytes: number;
  signatureBytes: number;
  /** How many signatures a stateful key can make. */
  capacity?: bigint;
  research: boolean;
  /** By SP 800-208 or FIPS 205. */
  approved: boolean;
}

/** `algorithm` is a full name. */
export function setFacts(algorithm: string): SetFacts {
  const module = core();
  module.putName(algorithm);
  module.check(module.exports.setFacts(), algorithm);
  const [publicKeyBytes = 0, signatureBytes = 0, height = 0, stateful, research, approved] =
    module.words(6);
  return {
    algorithm: module.takeName(),
    publicKeyBytes,
    signatureBytes,
    ...(stateful === 1 && { capacity: 1n << BigInt(height) }),
    research: research === 1,
    approved: approved === 1,
  };
}

function keyDetail(status: number, publicKey: Uint8Array): string {
  if (status < Status.firstOfKey || status >= Status.firstOfName) return "";
  const candidates = keyCandidates(publicKey);
  if (candidates.length > 0) return ` (this one fits ${candidates.join(" or ")})`;
  return status === Status.firstOfKey ? ` (this one has ${publicKey.length})` : "";
}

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
    const module = core();
    module.putMode(mode);
    if (algorithm !== undefined) module.putName(algorithm);
    this.enter();
    const status = module.exports.verifyInit(
      algorithm !== undefined,
      module.put(publicKey),
      Math.min(signature.length, longestSignature),
    );
    if (status !== Status.ok && status !== Status.invalid) {
      this.leave();
      throw module.error(status, algorithm, keyDetail(status, publicKey));
    }
  }

  update(chunk: Uint8Array): void {
    const module = this.enter();
    module.stream(chunk, module.exports.verifyUpdate);
  }

  finish(): boolean {
    const status = this.enter().exports.verifyFinal();
    this.leave();
    return status === Status.ok;
  }

  park(): void {
    const module = core();
    const session = module.exports.session();
    this.parked = module.heap.slice(session, session + module.exports.sessionBytes());
  }

  private enter(): CoreModule<VerifyExports> {
    if (this.finished) {
      throw new LeafsignError("INVALID_STATE", "this verifier has already given its verdict");
    }
    const module = core();
    if (resident !== this) {
      admit(this);
      if (this.parked) module.heap.set(this.parked, module.exports.session());
    }
    reading = this.signature;
    return module;
  }

  private leave(): void {
    this.finished = true;
    resident = undefined;
    reading = noBytes;
  }
}
