// The signers of a container, held to the key that the user gave.
import { concat, equalBytes } from "../../util/bytes.js";
import { Digest } from "../../binding/digest.js";
import { createVerifier } from "../../verify/verify.js";
import { isSignedAttributes } from "../containers/cms.js";
import { type Container, type Signer, containerNames } from "../containers/container.js";
import type { Scheme } from "../../keys/oids.js";
import { reframeKey } from "../../keys/framing.js";
import { limits } from "../../util/limits.js";
import { covers, factsSoFar, hashName, isFamilyWord } from "../../keys/names.js";
import { type PublicKey, requireAlgorithm } from "../keys/public-key.js";
import { unreadable } from "../../util/refusal.js";
import { preHashFor } from "../../keys/verifying-key.js";
import { validFor } from "./bare.js";
import { type Signed, diagnoseShape } from "./diagnose-shape.js";
import type { Diagnosis, Settings, Verdict } from "./verdict.js";

/** Takes the content in parts, and then gives one verdict. */
interface Check {
  update(part: Uint8Array): void;
  finish(): Verdict;
}

function failing(diagnosis: Diagnosis): Check {
  return { update: () => undefined, finish: () => ({ valid: false, ...diagnosis }) };
}

function nameOf({ label, scheme }: Signer): string {
  if (!scheme) return label;
  return isFamilyWord(scheme.algorithm) ? scheme.algorithm.toUpperCase() : scheme.algorithm;
}

/**
 * The key as this signer needs it. A signer's identifier only ever chooses among the standard
 * sets that the key itself leaves open.
 */
function keyFor(key: PublicKey, scheme: Scheme, settings: Settings) {
  const set = key.candidates.find((candidate) => covers(scheme.algorithm, candidate));
  if (set === undefined) return undefined;
  if (settings.algorithm !== undefined || factsSoFar(set).research) {
    return { publicKey: key.publicKey, algorithm: requireAlgorithm(key) };
  }
  if (scheme.algorithm !== "hss") return { publicKey: key.publicKey, algorithm: set };
  return { publicKey: reframeKey(key.publicKey, "hss") ?? key.publicKey, algorithm: "hss" };
}

/** RFC 9909 gives a key and its signatures one identifier. A raw key has none to disagree. */
function modeConflict(
  key: PublicKey,
  { preHash }: Scheme,
  expected?: string,
): Diagnosis | undefined {
  if (expected === preHash || (expected === undefined && key.holder === "raw")) return undefined;
  const mode = (name?: string) => (name === undefined ? "no pre-hash" : `the pre-hash ${name}`);
  const source = key.preHash === undefined && expected !== undefined ? "setting" : "key";
  return {
    reason: `the signature is marked for ${mode(preHash)}, but the ${source} for ${mode(expected)}`,
    remedy: key.preHash === undefined ? { preHash: preHash ?? false } : undefined,
  };
}

function checkSignature(
  signer: Signer,
  options: Signed & { preHash: string | undefined },
  contentBytes: number,
): Check {
  const { attributes, preamble, note } = signer;
  const verifier = createVerifier(options);
  const hash = attributes && new Digest(attributes.digestName);
  verifier.update(attributes?.encoded ?? preamble?.(contentBytes) ?? new Uint8Array(0));
  return {
    update: (part) => (hash ?? verifier).update(part),
    finish() {
      if (!verifier.verify()) return { valid: false };
      if (attributes && !(hash && equalBytes(hash.finish(), attributes.digest))) {
        return { valid: false, reason: "the content does not match the digest that was signed" };
      }
      return { ...validFor(options), preHash: options.preHash, notes: note ? [note] : [] };
    },
  };
}

/** `undefined` if the signer is of another algorithm than the key. */
function checkSigner(
  signer: Signer,
  key: PublicKey,
  settings: Settings,
  contentBytes: number,
): Check | undefined {
  const { scheme, signature, flaw } = signer;
  const fitted = scheme && keyFor(key, scheme, settings);
  if (!fitted) return undefined;
  if (flaw !== undefined) return failing({ reason: flaw });
  const options = { ...fitted, signature, preHash: scheme.preHash };
  const fault = modeConflict(key, scheme, settings.preHash) ?? diagnoseShape(options);
  return fault ? failing(fault) : checkSignature(signer, options, contentBytes);
}

/** Wraps the check of a CMS signer that has no signed attributes. */
function refusingAttributes(check: Check): Check {
  const start: Uint8Array[] = [];
  let size = 0;
  return {
    update(part) {
      size += part.length;
      if (size <= limits.containerBytes) start.push(part);
      else start.length = 0;
      check.update(part);
    },
    finish() {
      const verdict = check.finish();
      const reason =
        "the content is the signed attributes of another message, passed off as content";
      return verdict.valid && isSignedAttributes(concat(start))
        ? { valid: false, reason }
        : verdict;
    },
  };
}

function noSigner({ signers }: Container, { candidates }: PublicKey): Diagnosis {
  if (signers.length === 0) return { reason: "it has no signer" };
  const used = [...new Set(signers.map(nameOf))].join(" and ");
  return { reason: `it is signed with ${used}, but the key is for ${candidates.join(" or ")}` };
}

function notesOn({ kind, signers }: Container, key: PublicKey): string[] {
  const involvesCertificates = [kind, key.holder].some((form) => /certificate|cms/.test(form));
  return [
    involvesCertificates
      ? "Only the signature was checked: certificate chains, dates and key usage are not judged."
      : "Only the signature was checked: no claim or date in the message is judged.",
    ...(signers.length > 1
      ? [`It has ${signers.length} signers. Only a signature by this key was looked for.`]
      : []),
    ...(key.holder === "cms"
      ? ["The key came out of a CMS file. Anyone can put a key there: check its fingerprint."]
      : []),
  ];
}

interface Outcome {
  verdict: Verdict;
  /** The signer's place, from 1. */
  signer: number;
}

function conclude(outcomes: Outcome[], container: Container, key: PublicKey): Verdict {
  const reasons: string[] = [];
  for (const { verdict, signer } of outcomes) {
    if (verdict.valid) {
      const notes = [...notesOn(container, key), ...(verdict.notes ?? [])];
      return { ...verdict, signer: container.signers.length > 1 ? signer : undefined, notes };
    }
    reasons.push(`signer ${signer}: ${verdict.reason ?? "it does not verify"}`);
  }
  if (reasons.length > 1) return { valid: false, reason: reasons.join("; ") };
  return outcomes[0]?.verdict ?? { valid: false, ...noSigner(container, key) };
}

/** Valid if one of the signers is this key's. COSE signs the content's size ahead of it. */
export function checkContainer(
  container: Container,
  key: PublicKey,
  settings: Settings,
  contentBytes: number,
): Check {
  const { kind, signers } = container;
  if (settings.digest !== undefined || settings.internal || settings.context?.byteLength) {
    const name = containerNames[kind];
    throw unreadable(
      `the ${name} says what is signed: it takes no digest, context or internal mode`,
    );
  }
  const asked = { ...settings, preHash: hashName(preHashFor(key, settings)) };
  const checks = signers.flatMap((signer, place) => {
    const check = checkSigner(signer, key, asked, contentBytes);
    if (!check) return [];
    const isExposed = kind === "cms" && !signer.attributes;
    return { check: isExposed ? refusingAttributes(check) : check, signer: place + 1 };
  });
  return {
    update(part) {
      for (const { check } of checks) check.update(part);
    },
    finish() {
      const outcomes = checks.map(({ check, signer }) => ({ verdict: check.finish(), signer }));
      return { ...conclude(outcomes, container, key), container: kind };
    },
  };
}
