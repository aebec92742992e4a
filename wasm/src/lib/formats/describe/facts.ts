// What keys and signatures say about themselves, ready for JSON. Nothing here verifies.
import { sha256 } from "../../binding/digest.js";
import {
  type Description,
  describe,
  setFacts,
  signatureCandidates,
} from "../../binding/verification.js";
import {
  covers,
  factsIfKnown,
  factsSoFar,
  familyOf,
  isFamilyWord,
  isLmsOrHss,
} from "../../keys/names.js";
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

function summary(sets: string[]): SetSummary {
  const [algorithm] = sets;
  if (algorithm === undefined || sets.length > 1) return { candidates: sets };
  const facts = factsIfKnown(algorithm);
  return {
    algorithm,
    research: factsSoFar(algorithm).research,
    approved: facts?.approved,
    publicKeyBytes: factsSoFar(algorithm).publicKeyBytes,
    signatureBytes: facts?.signatureBytes,
    capacity: facts?.capacity?.toString(),
    bootloaders: facts && bootloaderFit(facts),
  };
}

function typeCodesOf({ publicKey, candidates: [set = ""] }: PublicKey): number[] | undefined {
  const family = familyOf(set);
  if (family === undefined) return undefined;
  const view = new DataView(publicKey.buffer, publicKey.byteOffset);
  const offsets = { lms: [0, 4], hss: [4, 8], xmss: [0], xmssmt: [0] }[family];
  return offsets.map((offset) => view.getUint32(offset));
}

export function keyFacts(key: PublicKey): KeyFacts {
  return {
    holder: key.holder,
    ...summary(key.candidates),
    publicKeyBytes: key.publicKey.length,
    typeCodes: typeCodesOf(key),
    preHash: key.preHash,
    fingerprint: toHex(sha256(key.publicKey)),
  };
}

/** For the one key among those that a file has. */
export function embeddedKeyFacts(keys: EmbeddedKey[], algorithm?: string): KeyFacts {
  return keyFacts(resolveKey({ ...onlyKey(keys), encoding: "binary" }, algorithm));
}

export function signatureFacts(signature: Uint8Array, candidates: Description[]): SignatureFacts {
  const indices = new Set(candidates.map(({ index }) => index?.toString()));
  return {
    ...summary(candidates.map(({ algorithm }) => algorithm)),
    signatureBytes: signature.length,
    index: indices.size === 1 ? [...indices][0] : undefined,
  };
}

export function signerFacts({ signature, scheme, label, attributes }: Signer): SignatureFacts {
  const candidates = signatureCandidates(signature).filter(
    ({ algorithm }) => scheme && covers(scheme.algorithm, algorithm),
  );
  return {
    identifier: label,
    ...signatureFacts(signature, candidates),
    preHash: scheme?.preHash,
    digest: attributes?.digestName,
  };
}

function candidatesUnder(key: PublicKey, signature: Uint8Array): Description[] {
  return (key.algorithm === undefined ? key.candidates : [key.algorithm])
    .flatMap((name) => tryParse(() => describe(key.publicKey, signature, name)) ?? [])
    .filter(({ fits }) => fits);
}

function candidatesNamed(algorithm: string, signature: Uint8Array): Description[] {
  const found = signatureCandidates(signature);
  if (isFamilyWord(algorithm)) {
    return found.filter((candidate) => familyOf(candidate.algorithm) === familyOf(algorithm));
  }
  const set = setFacts(algorithm);
  const matching = found.filter((candidate) => candidate.algorithm === set.algorithm);
  // The search leaves out research sets of XMSS and SLH-DSA, for which the length must do.
  const fitsByLength = !isLmsOrHss(set.algorithm) && set.signatureBytes === signature.length;
  return set.research && fitsByLength ? [{ algorithm: set.algorithm, fits: true }] : matching;
}

/** The sets that a bare signature can be of. */
export function candidatesFor(signature: Uint8Array, { algorithm, key }: Hints): Description[] {
  if (key !== undefined) return candidatesUnder(key, signature);
  return algorithm === undefined
    ? signatureCandidates(signature)
    : candidatesNamed(algorithm, signature);
}
