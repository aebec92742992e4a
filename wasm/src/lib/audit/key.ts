// The key under audit, and the signatures that have its shape.
import { bytesAt, parameterSet } from "../binding/parameter-set.js";
import { describe, keyCandidates } from "../binding/verification.js";
import { LeafsignError } from "../util/errors.js";
import { reframeKey } from "../keys/framing.js";
import { factsIfKnown, familyOf, isLmsOrHss } from "../keys/names.js";
import { verify } from "../verify/verify.js";

/** A signature, with the key in its framing and the full name of its set. */
export interface KeyedSignature {
  publicKey: Uint8Array;
  algorithm: string;
  signature: Uint8Array;
  index: bigint;
}

export class AuditedKey {
  /** Levels of HSS that only a signature names are `H?-W?`. */
  readonly set: string;
  private readonly framings: { publicKey: Uint8Array; algorithm: string | undefined }[];

  constructor(
    readonly publicKey: Uint8Array,
    algorithm: string | undefined,
  ) {
    const set = describe(publicKey, new Uint8Array(0), algorithm).algorithm;
    if (!set.includes("?") && !parameterSet(set).stateful) {
      const message = `${set} is stateless, so its signatures have no leaves to audit`;
      throw new LeafsignError("INVALID_ARGUMENT", message);
    }
    this.set = set;
    this.framings = [{ publicKey, algorithm }];
    const other = isLmsOrHss(set) && reframeKey(publicKey, familyOf(set) === "lms" ? "hss" : "lms");
    if (other) this.framings.push({ publicKey: other, algorithm: keyCandidates(other)[0] });
  }

  /** The signature that the bytes start with. Any rest may be its message. */
  signatureAt(start: Uint8Array): KeyedSignature | undefined {
    for (const { publicKey, algorithm: named } of this.framings) {
      const size = factsIfKnown(describe(publicKey, start, named).algorithm)?.signatureBytes;
      // A copy, so that keeping it does not keep the whole file.
      const signature = new Uint8Array(start.subarray(0, size ?? 0));
      const { algorithm, index } = describe(publicKey, signature, named);
      if (index !== undefined) return { publicKey, algorithm, signature, index };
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
  const { publicKey, algorithm, signature } = keyed;
  return verify({ publicKey, algorithm, signature, message });
}

/**
 * The top level of HSS signs the key below it, which is embedded in the signature. `undefined` for the
 * other families: even the top level of XMSS^MT signs a root that follows from the message.
 */
export function topLevelVerifies(keyed: KeyedSignature): boolean | undefined {
  const [top, below] = parameterSet(keyed.algorithm).levels;
  if (familyOf(keyed.algorithm) !== "hss" || !top || !below) return undefined;
  const publicKey = keyed.publicKey.subarray(4);
  const end = top.path.offset + top.path.size;
  return verify({
    publicKey,
    algorithm: keyCandidates(publicKey)[0],
    signature: keyed.signature.subarray(top.oneTime.offset, end),
    message: bytesAt(keyed.signature, { offset: end, size: below.oneTime.offset - end }),
  });
}
