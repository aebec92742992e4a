import type { Bytes } from "../../util/bytes.js";
import {
  describe,
  keyCandidates,
  setFacts,
  signatureCandidates,
} from "../../binding/verification.js";
import { LeafsignError } from "../../util/errors.js";
import { requireKnown, requireNoMore } from "../../util/options.js";
import { reframeKey } from "../../keys/framing.js";
import { type FoundKey, type KeyHolder, findKey, holderNames } from "./key-file.js";
import { inMebibytes, limits } from "../../util/limits.js";
import { covers, factsSoFar, familyOf, isFamilyWord, isLmsOrHss } from "../../keys/names.js";
import { tryParse, isRefusal, requireOptions } from "../../util/refusal.js";
import { type Encoding, asText, encodingNames, fileBytes } from "../../text/decode.js";

export interface PublicKey {
  /** The raw key, in the standard's bytes. */
  publicKey: Uint8Array;
  /** What `verify` needs: a full name or a family word. Absent if the file does not settle it. */
  algorithm?: string | undefined;
  /** Set if the file ties an SLH-DSA key to a pre-hash. */
  preHash?: string | undefined;
  /** The sets that it can be for. Levels of HSS that only a signature names are `H?-W?`. */
  candidates: string[];
  holder: KeyHolder;
  encoding: Encoding;
}

const noSignature = new Uint8Array(0);

/** Throws why the bytes are no key. */
function refuse({ publicKey, scheme }: FoundKey): never {
  describe(publicKey, noSignature, scheme?.algorithm);
  throw new LeafsignError("INVALID_KEY", "the public key is not of the algorithm that it names");
}

function asItSays(found: FoundKey): PublicKey {
  const { publicKey, scheme, holder, encoding } = found;
  const possible = keyCandidates(publicKey);
  // The key of a named SLH-DSA set may be any bytes, even those that start like an LMS key.
  const candidates =
    scheme && !isFamilyWord(scheme.algorithm)
      ? [describe(publicKey, noSignature, scheme.algorithm).algorithm]
      : possible.filter((set) => !scheme || covers(scheme.algorithm, set));
  const [set] = candidates;
  if (set === undefined) refuse(found);
  const isSettled = candidates.length === 1 && !factsSoFar(set).research;
  const algorithm = isLmsOrHss(set) ? familyOf(set) : set;
  const { preHash } = scheme ?? {};
  return { publicKey, ...(isSettled && { algorithm }), preHash, candidates, holder, encoding };
}

/** Naming LMS for a one-level HSS key, or the reverse, asks for the key in that framing. */
function framedFor(publicKey: Uint8Array, algorithm: string): Uint8Array {
  const family = familyOf(algorithm);
  const framed = (family === "lms" || family === "hss") && reframeKey(publicKey, family);
  // A key that fits in neither framing is refused as what it is.
  return framed && tryParse(() => describe(framed, noSignature, algorithm)) ? framed : publicKey;
}

function asNamed(found: FoundKey, algorithm: string): PublicKey {
  const { scheme, holder, encoding } = found;
  const publicKey = framedFor(found.publicKey, algorithm);
  const set = describe(publicKey, noSignature, algorithm).algorithm;
  if (scheme && !covers(scheme.algorithm, set)) {
    const message = `its ${holderNames[holder]} is for ${asItSays(found).candidates.join()}`;
    throw new LeafsignError("KEY_MISMATCH", `${message}, not for ${set}`);
  }
  const candidates = [
    set.includes("?") && !isFamilyWord(algorithm) ? setFacts(algorithm).algorithm : set,
  ];
  return { publicKey, algorithm, preHash: scheme?.preHash, candidates, holder, encoding };
}

function settle(found: FoundKey, algorithm: string | undefined): PublicKey {
  if (signatureCandidates(found.publicKey).length > 0) {
    throw new LeafsignError("INVALID_KEY", "it looks like a signature, not a public key");
  }
  const key = algorithm === undefined ? asItSays(found) : asNamed(found, algorithm);
  return { ...key, publicKey: key.publicKey.slice() };
}

/** For bytes that are known to be raw, whatever they look like. */
export function rawPublicKey(publicKey: Uint8Array, algorithm: string | undefined): PublicKey {
  return settle({ publicKey, holder: "raw", encoding: "binary" }, algorithm);
}

/** What to add to a refusal, so that it is plain how the file was read. */
function howRead(file: Uint8Array, found: FoundKey | undefined): string {
  if (asText(file) === undefined) return "";
  const read = found ? `; the file was read as ${encodingNames[found.encoding]}` : "";
  return keyCandidates(file).length === 0
    ? read
    : `${read}; if its ${file.length} characters are the raw key itself, write them in hex`;
}

/**
 * Reads a public key in any form. `algorithm`, a full name or a family word, must fit the key.
 *
 * @throws {LeafsignError} if the file holds no key, several, or one of another algorithm.
 */
export function readPublicKey(
  file: Bytes | string,
  options: { algorithm?: string | undefined } = {},
): PublicKey {
  requireNoMore(arguments, 2);
  requireOptions(options, "{ algorithm }");
  requireKnown(options, ["algorithm"]);
  const bytes = fileBytes(file, "the key");
  if (bytes.length > limits.keyOrSignatureBytes) {
    const limit = inMebibytes(limits.keyOrSignatureBytes);
    throw new LeafsignError("INVALID_KEY", `it is over ${limit}, so it is not a public key`);
  }
  let found: FoundKey | undefined;
  try {
    found = findKey(bytes);
    return settle(found, options.algorithm);
  } catch (cause) {
    if (!isRefusal(cause) || cause.code === "UNKNOWN_ALGORITHM") throw cause;
    const code = found ? cause.code : "INVALID_KEY";
    throw new LeafsignError(code, cause.message + howRead(bytes, found), { cause });
  }
}

/** The key's algorithm, or an error that names the candidates. */
export function requireAlgorithm({ algorithm, candidates }: PublicKey): string {
  if (algorithm !== undefined) return algorithm;
  const message =
    candidates.length > 1
      ? "the public key does not say which set it is for: name the algorithm"
      : "the public key is for a research set, which is used only when named in full";
  const fits = candidates.join(" or ");
  throw new LeafsignError("ALGORITHM_REQUIRED", `${message} (this one fits ${fits})`);
}
