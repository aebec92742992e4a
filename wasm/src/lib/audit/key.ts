// The key under audit, and the signatures that have its shape.
import { bytesAt, layoutOf } from "../binding/layout.js";
import type { KnownSet, ParameterSet } from "../binding/parameter-set.js";
import { describe, keyCandidateNames, setOfKey } from "../binding/inspect.js";
import { LeafsignError } from "../util/errors.js";
import { inOtherFraming } from "../keys/framing.js";
import { isLmsOrHss } from "../keys/names.js";
import { verify } from "../verify/verify.js";

/** A signature, with the key in its framing and its set. */
export interface KeyedSignature {
  publicKey: Uint8Array;
  set: ParameterSet;
  signature: Uint8Array;
  index: bigint;
}

export class AuditedKey {
  readonly set: KnownSet;
  private readonly framings: { publicKey: Uint8Array; algorithm: string | undefined }[];

  constructor(
    readonly publicKey: Uint8Array,
    algorithm: string | undefined,
  ) {
    const set = setOfKey(publicKey, algorithm);
    if (!set.stateful) {
      const message = `${set.algorithm} is stateless, so its signatures have no leaves to audit`;
      throw new LeafsignError("INVALID_ARGUMENT", message);
    }
    this.set = set;
    this.framings = [{ publicKey, algorithm }];
    const other = isLmsOrHss(set.family) && inOtherFraming(publicKey);
    if (other) this.framings.push({ publicKey: other, algorithm: keyCandidateNames(other)[0] });
  }

  /** The signature that the bytes start with. Any rest may be its message. */
  signatureAt(start: Uint8Array): KeyedSignature | undefined {
    for (const { publicKey, algorithm: named } of this.framings) {
      const { set } = describe(publicKey, start, named);
      if (!set.complete) continue;
      // A copy, so that keeping it does not keep the whole file.
      const signature = new Uint8Array(start.subarray(0, set.signatureBytes));
      const { index } = describe(publicKey, signature, named);
      if (index !== undefined) return { publicKey, set, signature, index };
    }
    return undefined;
  }

  /** The signature, if that is all that the bytes are. */
  signatureOf(bytes: Uint8Array): KeyedSignature | undefined {
    const keyed = this.signatureAt(bytes);
    return keyed?.signature.length === bytes.length ? keyed : undefined;
  }
}

export function verifies(keyed: KeyedSignature, message: Uint8Array): boolean {
  const { publicKey, set, signature } = keyed;
  return verify({ publicKey, algorithm: set.algorithm, signature, message });
}

/**
 * The top level of HSS signs the key below it, which is embedded in the signature. `undefined` for the
 * other families: even the top level of XMSS^MT signs a root that follows from the message.
 */
export function topLevelVerifies(keyed: KeyedSignature): boolean | undefined {
  const [top, below] = layoutOf(keyed.set);
  if (keyed.set.family !== "HSS" || !top || !below) return undefined;
  const publicKey = keyed.publicKey.subarray(4);
  const end = top.path.offset + top.path.size;
  return verify({
    publicKey,
    algorithm: keyCandidateNames(publicKey)[0],
    signature: keyed.signature.subarray(top.oneTime.offset, end),
    message: bytesAt(keyed.signature, { offset: end, size: below.oneTime.offset - end }),
  });
}
