// What keys and signatures say about themselves, ready for JSON. Nothing here verifies.
import { sha256 } from "../../binding/digest.js";
import { type SignatureHeader, describe, signatureCandidates } from "../../binding/inspect.js";
import { type KnownSet, parameterSet } from "../../binding/parameter-set.js";
import { covers, familyNamed, isFamilyWord, isLmsOrHss } from "../../keys/names.js";
import { toHex } from "../../util/bytes.js";
import { tryParse } from "../../util/refusal.js";
import type { Signer } from "../model/container.js";
import type { Hints } from "../model/format.js";
import {
  type EmbeddedKey,
  type KeyHolder,
  type PublicKey,
  onlyKey,
  resolveKey,
  setsOf,
} from "../model/key.js";
import { type BootloaderFit, bootloaderFit } from "./bootloaders.js";

/** Counts are strings, because they can exceed 2^53. What is not known is absent. */
export interface SetSummary {
  algorithm?: string | undefined;
  /** In place of `algorithm`, when the bytes fit several sets. */
  candidates?: string[] | undefined;
  research?: boolean | undefined;
  /** By SP 800-208 or FIPS 205. */
  approved?: boolean | undefined;
  publicKeyBytes?: number | undefined;
  signatureBytes?: number | undefined;
  capacity?: string | undefined;
  bootloaders?: BootloaderFit | undefined;
}

export interface KeyFacts extends SetSummary {
  holder: KeyHolder;
  /** The XMSS code, or the top tree's LMS and LM-OTS codes. */
  typeCodes?: number[] | undefined;
  preHash?: string | undefined;
  /** The SHA-256 of the raw public key, in hex. */
  fingerprint: string;
}

export interface SignatureFacts extends SetSummary {
  /** The leaf that it used: its number under a stateful key. */
  index?: string | undefined;
  /** What a container calls its algorithm. */
  identifier?: string | undefined;
  preHash?: string | undefined;
  /** The digest of the content in CMS's signed attributes. */
  digest?: string | undefined;
}

export interface ContainerFacts {
  kind: string;
  /** Absent for a certificate, and when the content is detached. */
  contentBytes?: number | undefined;
  /** A certificate's subject, or the one signer of a CMS file. */
  key?: KeyFacts | undefined;
  signatures: SignatureFacts[];
}

function summary(sets: KnownSet[]): SetSummary {
  const [set] = sets;
  if (!set || sets.length > 1) return { candidates: sets.map(({ algorithm }) => algorithm) };
  const whole = set.complete ? set : undefined;
  return {
    algorithm: set.algorithm,
    research: set.research,
    approved: whole?.approved,
    publicKeyBytes: set.publicKeyBytes,
    signatureBytes: whole?.signatureBytes,
    capacity: whole?.stateful ? (1n << BigInt(whole.totalHeight)).toString() : undefined,
    bootloaders: whole && bootloaderFit(whole),
  };
}

function typeCodesOf(publicKey: Uint8Array, { family, stateful }: KnownSet): number[] | undefined {
  if (!stateful) return undefined;
  const view = new DataView(publicKey.buffer, publicKey.byteOffset);
  const start = family === "HSS" ? 4 : 0;
  return (isLmsOrHss(family) ? [start, start + 4] : [start]).map((at) => view.getUint32(at));
}

export function keyFacts(key: PublicKey): KeyFacts {
  const sets = setsOf(key);
  return {
    holder: key.holder,
    ...summary(sets),
    publicKeyBytes: key.publicKey.length,
    typeCodes: typeCodesOf(key.publicKey, sets[0]),
    preHash: key.preHash,
    fingerprint: toHex(sha256(key.publicKey)),
  };
}

/** For the one key among those that a file has. */
export function embeddedKeyFacts(keys: EmbeddedKey[], algorithm?: string): KeyFacts {
  return keyFacts(resolveKey({ ...onlyKey(keys), encoding: "binary" }, algorithm));
}

export function signatureFacts(
  signature: Uint8Array,
  candidates: SignatureHeader[],
): SignatureFacts {
  const indices = new Set(candidates.map(({ index }) => index?.toString()));
  return {
    ...summary(candidates.map(({ set }) => set)),
    signatureBytes: signature.length,
    index: indices.size === 1 ? [...indices][0] : undefined,
  };
}

export function signerFacts({ signature, scheme, label, attributes }: Signer): SignatureFacts {
  const candidates = signatureCandidates(signature).filter(
    ({ set }) => scheme && covers(scheme.algorithm, set),
  );
  return {
    identifier: label,
    ...signatureFacts(signature, candidates),
    preHash: scheme?.preHash,
    digest: attributes?.digestName,
  };
}

function candidatesUnder(key: PublicKey, signature: Uint8Array): SignatureHeader[] {
  return (key.algorithm === undefined ? key.candidates : [key.algorithm])
    .flatMap((name) => tryParse(() => describe(key.publicKey, signature, name)) ?? [])
    .filter(({ fits }) => fits);
}

function candidatesNamed(algorithm: string, signature: Uint8Array): SignatureHeader[] {
  const found = signatureCandidates(signature);
  if (isFamilyWord(algorithm)) {
    return found.filter(({ set }) => set.family === familyNamed(algorithm));
  }
  const set = parameterSet(algorithm);
  const matching = found.filter((candidate) => candidate.set.algorithm === set.algorithm);
  // The search leaves out research sets of XMSS and SLH-DSA, for which the length must do.
  const fitsByLength = !isLmsOrHss(set.family) && set.signatureBytes === signature.length;
  return set.research && fitsByLength ? [{ set, fits: true }] : matching;
}

/** The sets that a bare signature can be of. */
export function candidatesFor(signature: Uint8Array, { algorithm, key }: Hints): SignatureHeader[] {
  if (key !== undefined) return candidatesUnder(key, signature);
  return algorithm === undefined
    ? signatureCandidates(signature)
    : candidatesNamed(algorithm, signature);
}
