// Verifies a file whose signature is in another file.
import { signatureCandidates } from "../../binding/inspect.js";
import { decodeOne } from "../../text/decode.js";
import { onlyBlock } from "../../text/pem.js";
import { type Lookahead, readUpTo } from "../../util/input-file.js";
import { inMebibytes, limits } from "../../util/limits.js";
import { isRefusal, tryParse, withFileName } from "../../util/refusal.js";
import { verifyBare } from "../check/bare.js";
import { requireResolved } from "../check/diagnose-shape.js";
import { parseSignature } from "../check/header.js";
import { readPublicKey } from "../keys/public-key.js";
import type { PublicKey } from "../model/key.js";
import type { DetachedRequest, Diagnosis, Verdict } from "../model/verdict.js";
import { decodeFile, formatOf } from "../table/table.js";

function holdsSignature(file: Uint8Array): boolean {
  const bytes = tryParse(() => decodeOne(file).bytes) ?? file;
  return formatOf(bytes, "verifyDetached") !== undefined || signatureCandidates(bytes).length > 0;
}

/** The verdict when the signature's file holds no signature. Swapped files are the usual cause. */
async function noSignature(diagnosis: Diagnosis, file: Lookahead): Promise<Verdict> {
  const other = await file.whole(limits.keyOrSignatureBytes);
  const swapped = { reason: "the signature and the signed file seem to be swapped" };
  return { valid: false, ...(other && holdsSignature(other) ? swapped : diagnosis) };
}

export async function verifyDetached(
  key: PublicKey,
  file: Lookahead,
  request: DetachedRequest,
): Promise<Verdict> {
  const given = await readUpTo(request.signature, limits.keyOrSignatureBytes);
  if (!given) {
    const limit = inMebibytes(limits.keyOrSignatureBytes);
    return noSignature({ reason: `the signature is over ${limit}, the most that is read` }, file);
  }
  let bytes: Uint8Array;
  try {
    bytes = onlyBlock(decodeFile(given, "verifyDetached").blocks);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return noSignature({ reason: `the signature cannot be read: ${error.message}` }, file);
  }
  const format = formatOf(bytes, "verifyDetached");
  if (format) {
    const parsed = withFileName(request.signature.name, () => format.parse(bytes));
    return format.verifyDetached(parsed, key, request, file);
  }

  const bare = parseSignature(key.publicKey, bytes, requireResolved(key, request.key.name, bytes));
  const verdict = await verifyBare(key, bare, file.from(0), request);
  if (verdict.valid || bare.header.fits || signatureCandidates(bytes).length > 0) return verdict;
  const isKey = tryParse(() => readPublicKey(given))?.algorithm !== undefined;
  return noSignature(isKey ? { reason: "the signature is a public key" } : verdict, file);
}
