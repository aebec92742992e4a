// A file whose signature is in another: bare, or in CMS or COSE.
import { equalBytes } from "../../util/bytes.js";
import { describe, signatureCandidates } from "../../binding/verification.js";
import { type Container, containerNames } from "../containers/container.js";
import { isContainer, readContainer, sniff } from "../containers/read.js";
import { type InputFile, type Lookahead, readUpTo } from "../../util/input-file.js";
import { inMebibytes, limits } from "../../util/limits.js";
import { type PublicKey, readPublicKey } from "../keys/public-key.js";
import { withFileName, tryParse, isRefusal, unreadable } from "../../util/refusal.js";
import { decodeOne } from "../../text/decode.js";
import { verifyBare } from "./bare.js";
import { checkContainer } from "./container.js";
import { requireSettled } from "./diagnose-shape.js";
import type { Diagnosis, FileRequest, Settings, Verdict } from "./verdict.js";

/** Whether a file that should be something else is a signature, alone or in a container. */
function holdsSignature(file: Uint8Array): boolean {
  const bytes = tryParse(() => decodeOne(file).bytes) ?? file;
  return sniff(bytes) !== undefined || signatureCandidates(bytes).length > 0;
}

/** COSE signs its payload's size first, which a pipe tells only at its end. */
async function sizeFor({ kind }: Container, file: Lookahead): Promise<number> {
  if (kind === "cms") return 0;
  const size = file.size ?? (await file.whole(limits.containerBytes))?.length;
  if (size !== undefined) return size;
  const limit = inMebibytes(limits.containerBytes);
  throw unreadable(`a detached COSE payload over ${limit} must be a file, not a pipe`);
}

async function verifyBeside(
  container: Container,
  key: PublicKey,
  file: Lookahead,
  settings: Settings,
): Promise<Verdict> {
  const { kind, content } = container;
  const carried = content && (await file.whole(content.length));
  if (content && !(carried && equalBytes(carried, content))) {
    const reason = `the ${containerNames[kind]} carries its own content, which is not this file`;
    return { valid: false, reason, container: kind };
  }
  const check = checkContainer(container, key, settings, await sizeFor(container, file));
  for await (const part of file.from(0)) check.update(part);
  return check.finish();
}

/** Why a file is no signature, unless the likelier cause is that two files changed places. */
async function noSignature(diagnosis: Diagnosis, file: Lookahead): Promise<Verdict> {
  const other = await file.whole(limits.keyOrSignatureBytes);
  const swapped = { reason: "the signature and the signed file seem to be swapped" };
  return { valid: false, ...(other && holdsSignature(other) ? swapped : diagnosis) };
}

export async function verifyDetached(
  key: PublicKey,
  source: InputFile,
  file: Lookahead,
  request: FileRequest,
): Promise<Verdict> {
  const given = await readUpTo(source, limits.keyOrSignatureBytes);
  if (!given) {
    const limit = inMebibytes(limits.keyOrSignatureBytes);
    return noSignature({ reason: `the signature is over ${limit}, the most that is read` }, file);
  }
  let signature: Uint8Array;
  try {
    signature = decodeOne(given).bytes;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return noSignature({ reason: `the signature cannot be read: ${error.message}` }, file);
  }
  if (isContainer(signature)) {
    const container = withFileName(source.name, () => readContainer(signature));
    if (container.kind !== "certificate") return verifyBeside(container, key, file, request);
    throw unreadable(`${source.name} is a certificate: give it as the key, or alone as the file`);
  }
  const algorithm = requireSettled(key, request.key.name, signature);
  const verdict = await verifyBare(key, signature, file.from(0), request);
  if (verdict.valid || describe(key.publicKey, signature, algorithm).fits) return verdict;
  if (signatureCandidates(signature).length > 0) return verdict;
  const isKey = tryParse(() => readPublicKey(given))?.algorithm !== undefined;
  return noSignature(isKey ? { reason: "the signature is a public key" } : verdict, file);
}
