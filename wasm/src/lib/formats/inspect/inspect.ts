// What a public key, a signature or a container says about itself. Nothing here verifies.
import { bootKindOf } from "../../binding/boot.js";
import { type Bytes, toHex, viewOf } from "../../util/bytes.js";
import { sha256 } from "../../binding/digest.js";
import {
  type Description,
  describe,
  setFacts,
  signatureCandidates,
} from "../../binding/verification.js";
import { type BootFacts, bootFacts } from "./boot-facts.js";
import { type BootloaderFit, bootloaderFit } from "./bootloaders.js";
import type { Container, ContainerKind, Signer } from "../containers/container.js";
import { readContainer, sniff } from "../containers/read.js";
import { type KeyHolder, refuseOwnPrivateKey } from "../keys/key-file.js";
import { inMebibytes, limits } from "../../util/limits.js";
import {
  covers,
  factsIfKnown,
  factsSoFar,
  familyOf,
  isFamilyWord,
  isLmsOrHss,
} from "../../keys/names.js";
import { type PublicKey, readPublicKey } from "../keys/public-key.js";
import { tryParse, unreadable } from "../../util/refusal.js";
import { type Encoding, asText, decodeOne } from "../../text/decode.js";

export { rowsOf } from "./rows.js";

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
  kind: ContainerKind;
  /** Absent for a certificate, and when the content is detached. */
  contentBytes?: number | undefined;
  /** A certificate's subject, or the one signer of a CMS file. */
  key?: KeyFacts | undefined;
  signatures: SignatureFacts[];
}

export type FileFacts = { encoding: Encoding } & (
  | ({ kind: "public-key" } & KeyFacts)
  | ({ kind: "signature" } & SignatureFacts)
  | ContainerFacts
  | BootFacts
);

interface InspectOptions {
  /** A full name or a family word, for what does not say its own set. */
  algorithm?: string | undefined;
  /** A public key in any form, which settles the set of a bare signature. */
  key?: Bytes | undefined;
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

function keyFacts(key: PublicKey): KeyFacts {
  return {
    holder: key.holder,
    ...summary(key.candidates),
    publicKeyBytes: key.publicKey.length,
    typeCodes: typeCodesOf(key),
    preHash: key.preHash,
    fingerprint: toHex(sha256(key.publicKey)),
  };
}

function signatureFacts(signature: Uint8Array, readings: Description[]): SignatureFacts {
  const indices = new Set(readings.map(({ index }) => index?.toString()));
  return {
    ...summary(readings.map(({ algorithm }) => algorithm)),
    signatureBytes: signature.length,
    index: indices.size === 1 ? [...indices][0] : undefined,
  };
}

function signerFacts({ signature, scheme, label, attributes }: Signer): SignatureFacts {
  const readings = signatureCandidates(signature).filter(
    ({ algorithm }) => scheme && covers(scheme.algorithm, algorithm),
  );
  return {
    identifier: label,
    ...signatureFacts(signature, readings),
    preHash: scheme?.preHash,
    digest: attributes?.digestName,
  };
}

function containerFacts({ kind, content, signers }: Container, bytes: Uint8Array): ContainerFacts {
  const key = tryParse(() => readPublicKey(bytes));
  return {
    kind,
    contentBytes: kind === "certificate" ? undefined : content?.length,
    key: key && keyFacts(key),
    signatures: signers.map(signerFacts),
  };
}

function readingsUnder(key: PublicKey, signature: Uint8Array): Description[] {
  return (key.algorithm === undefined ? key.candidates : [key.algorithm])
    .flatMap((name) => tryParse(() => describe(key.publicKey, signature, name)) ?? [])
    .filter(({ fits }) => fits);
}

function readingsNamed(algorithm: string, signature: Uint8Array): Description[] {
  const found = signatureCandidates(signature);
  if (isFamilyWord(algorithm)) {
    return found.filter((reading) => familyOf(reading.algorithm) === familyOf(algorithm));
  }
  const set = setFacts(algorithm);
  const matching = found.filter((reading) => reading.algorithm === set.algorithm);
  // The search leaves out research sets of XMSS and SLH-DSA, for which the length must do.
  const fitsByLength = !isLmsOrHss(set.algorithm) && set.signatureBytes === signature.length;
  return set.research && fitsByLength ? [{ algorithm: set.algorithm, fits: true }] : matching;
}

function readingsOf(signature: Uint8Array, { algorithm, key }: InspectOptions): Description[] {
  if (key !== undefined) return readingsUnder(readPublicKey(key, { algorithm }), signature);
  return algorithm === undefined
    ? signatureCandidates(signature)
    : readingsNamed(algorithm, signature);
}

/** No key in any holder is this long, unless that is a container. */
const longestKeyFile = 1100;

/**
 * Facts about a public key, a signature, a container or a file of secure boot, ready for JSON.
 *
 * @throws {LeafsignError} if it is none of these.
 */
export function inspectFile(file: Bytes, options: InspectOptions = {}): FileFacts {
  const given = viewOf(file, "the file");
  const kind = bootKindOf(given);
  if (kind) {
    // These files hold one level of HSS as bare LMS, and LMS's signatures say their own set.
    const factsOf = (signature: Uint8Array): SignatureFacts => {
      const own = signatureCandidates(signature);
      const isLms = own.some(({ algorithm }) => isLmsOrHss(algorithm));
      return signatureFacts(signature, isLms ? own : readingsOf(signature, options));
    };
    return { ...bootFacts(kind, given, factsOf), encoding: "binary" };
  }
  if (given.length > limits.containerBytes) {
    throw unreadable(`it is over ${inMebibytes(limits.containerBytes)}, the most that is parsed`);
  }
  const { bytes = given, encoding = "binary" } = tryParse(() => decodeOne(given)) ?? {};
  refuseOwnPrivateKey(bytes);
  const readings = readingsOf(bytes, options);
  if (readings.length > 0) {
    return { kind: "signature", encoding, ...signatureFacts(bytes, readings) };
  }
  const isShort = bytes.length <= longestKeyFile;
  const container = isShort
    ? tryParse(() => readContainer(bytes))
    : sniff(bytes) && readContainer(bytes);
  if (container) return { ...containerFacts(container, bytes), encoding };
  if (isShort || asText(bytes) !== undefined) {
    const key = readPublicKey(given, { algorithm: options.algorithm });
    return { kind: "public-key", encoding: key.encoding, ...keyFacts(key) };
  }
  const fitting = signatureCandidates(bytes).map(({ algorithm }) => algorithm);
  throw unreadable(
    fitting.length > 0
      ? `it is not a signature of that key or algorithm, but fits ${fitting.join(" or ")}`
      : `its ${bytes.length} bytes are no public key, container, or signature of a standard set`,
  );
}
