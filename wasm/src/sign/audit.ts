// Finds one-time keys that signed twice, from signatures alone.
import { type Bytes, toHex, viewOf } from "../bytes.js";
import { sha256 } from "../core/digest.js";
import { bytesAt, leafAt, parameterSet } from "../core/parameter-set.js";
import { describe } from "../core/verification.js";
import { LeafsignError } from "../errors.js";
import { verifyingKey } from "../formats/verifying-key.js";
import { requireKnownOrResult, requireNoMore, requireObject } from "../options.js";

export interface Reuse {
  /** 0 is the top tree. */
  level: number;
  /** Counted across all trees of the level. At the lowest level it is the signature number. */
  leaf: bigint;
  /** One signature for each different thing that the leaf signed. */
  names: string[];
}

export interface Audit {
  /** Gives the signature's number, or `undefined` if it is not of the key's set and was left out. */
  add(name: string, signature: Bytes): bigint | undefined;
  reuses(): Reuse[];
}

interface Leaf {
  level: number;
  leaf: bigint;
  /** The first name under the digest of each one-time signature. */
  uses: Map<string, string>;
}

/**
 * It needs no messages, and so verifies nothing: a damaged copy of a signature can pass for a
 * reuse. Equal copies are harmless, and the signatures of other keys differ in their paths.
 */
export function createAudit(options: {
  publicKey: Bytes | string;
  algorithm?: string | undefined;
}): Audit {
  requireNoMore(arguments, 1);
  requireObject(options, "pass one object, such as { publicKey }");
  // A key that is tied to a pre-hash is stateless, and is refused as that.
  requireKnownOrResult({ ...options, preHash: undefined }, ["publicKey", "algorithm"]);
  const key = verifyingKey(options.publicKey, options.algorithm);
  const publicKey = key.publicKey.slice();
  const named = describe(publicKey, new Uint8Array(0), key.algorithm).algorithm;
  if (!named.includes("?") && !parameterSet(named).stateful) {
    const message = `${named} is stateless, so its signatures have no leaves to audit`;
    throw new LeafsignError("INVALID_ARGUMENT", message);
  }
  const leaves = new Map<string, Leaf>();
  return {
    add(name, bytes) {
      const signature = viewOf(bytes, "signature");
      const { algorithm, index } = describe(publicKey, signature, key.algorithm);
      if (index === undefined) return undefined;
      for (const level of parameterSet(algorithm).levels) {
        const leaf = leafAt(level, index);
        const place = `${level.depth} ${leaf} ${toHex(sha256(bytesAt(signature, level.path)))}`;
        const found = leaves.get(place) ?? { level: level.depth, leaf, uses: new Map() };
        const use = toHex(sha256(bytesAt(signature, level.oneTime)));
        if (!found.uses.has(use)) found.uses.set(use, name);
        leaves.set(place, found);
      }
      return index;
    },
    reuses: () =>
      [...leaves.values()]
        .filter(({ uses }) => uses.size > 1)
        .map(({ level, leaf, uses }) => ({ level, leaf, names: [...uses.values()] })),
  };
}
