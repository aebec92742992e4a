// A signature in the standard's bytes, over a message that streams past.
import { concat } from "../../util/bytes.js";
import { Digest } from "../../binding/digest.js";
import { describe } from "../../binding/verification.js";
import { createVerifier } from "../../verify/verify.js";
import { inMebibytes, limits } from "../../util/limits.js";
import { hashName, isLmsOrHss } from "../../keys/names.js";
import { type PublicKey, requireAlgorithm } from "../keys/public-key.js";
import { preHashFor } from "../../keys/verifying-key.js";
import { diagnoseMessage } from "./diagnose-message.js";
import { type Signed, diagnoseShape } from "./diagnose-shape.js";
import type { Diagnosis, Settings, Valid, Verdict } from "./verdict.js";

/** For a signature that has verified. */
export function validFor({ publicKey, signature, algorithm: named }: Signed): Valid {
  const { algorithm, research = false, index } = describe(publicKey, signature, named);
  return { valid: true, algorithm, research, index };
}

/** No setting overrules a key's file, so a remedy that would have to is not offered. */
function notValid(key: PublicKey, { reason, remedy }: Diagnosis): Verdict {
  const { algorithm, preHash, internal } = remedy ?? {};
  const changesSet = algorithm !== undefined && !isLmsOrHss(algorithm) && key.holder !== "raw";
  const changesMode = key.preHash !== undefined && (preHash !== undefined || internal === true);
  return changesSet || changesMode
    ? { valid: false, reason: `${reason ?? ""}, which the key's file rules out` }
    : { valid: false, reason, remedy };
}

/** Passes on every part, and returns the whole if it is short enough to diagnose. */
async function consume(
  parts: AsyncIterable<Uint8Array>,
  update: (part: Uint8Array) => void,
): Promise<Uint8Array[] | undefined> {
  let kept: Uint8Array[] | undefined = [];
  let size = 0;
  for await (const part of parts) {
    update(part);
    size += part.length;
    if (size > limits.diagnosedMessageBytes) kept = undefined;
    kept?.push(part);
  }
  return kept;
}

export async function verifyBare(
  key: PublicKey,
  signature: Uint8Array,
  parts: AsyncIterable<Uint8Array>,
  settings: Settings,
): Promise<Verdict> {
  const { publicKey } = key;
  const { context, internal } = settings;
  const algorithm = requireAlgorithm(key);
  const preHash = preHashFor(key, settings);
  const options = { publicKey, signature, algorithm, context, preHash, internal };
  // These throw for a bad setting, which outranks a bad signature.
  const verifier = createVerifier(options);
  const hash = settings.digest === undefined ? undefined : new Digest(settings.digest);

  const misshapen = diagnoseShape(options);
  if (misshapen) return notValid(key, misshapen);

  const kept = await consume(parts, (part) => (hash ?? verifier).update(part));
  const digest = hash?.finish();
  if (digest) verifier.update(digest);
  if (verifier.verify()) {
    return { ...validFor(options), preHash: hashName(preHash), digest: hash?.name };
  }

  const file = kept && concat(kept);
  const message = digest ?? file;
  const diagnosis = message ? diagnoseMessage({ ...options, message }, file, hash?.name) : {};
  if (file || diagnosis.reason !== undefined) return notValid(key, diagnosis);
  const limit = inMebibytes(limits.diagnosedMessageBytes);
  return {
    valid: false,
    notes: [`Other digests and modes are tried only on files up to ${limit}.`],
  };
}
