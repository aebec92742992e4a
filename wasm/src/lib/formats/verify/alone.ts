// A file that carries its own signature: an image, a container, or a signature and then its message.
import { describe } from "../../binding/verification.js";
import type { LeafsignError } from "../../util/errors.js";
import { bootKindAhead, wholeImageOrSmall } from "./read-image.js";
import { bootKeyOf, verifyBootFile } from "./boot-file.js";
import { containerNames } from "../containers/container.js";
import { readContainer, sniff } from "../containers/read.js";
import type { Lookahead } from "../../util/input-file.js";
import { inMebibytes, limits } from "../../util/limits.js";
import { factsIfKnown } from "../../keys/names.js";
import type { PublicKey } from "../keys/public-key.js";
import { withFileName, isRefusal, unreadable } from "../../util/refusal.js";
import { asText, decodeOne } from "../../text/decode.js";
import { pemStart } from "../../text/pem.js";
import { verifyBare } from "./bare.js";
import { checkContainer } from "./container.js";
import { requireSettled } from "./diagnose-shape.js";
import type { FileRequest, Verdict } from "./verdict.js";

/** Enough to tell text from a signature. */
const sampleBytes = 4096;

function verifyCarried(bytes: Uint8Array, key: PublicKey, request: FileRequest): Verdict {
  const { file, onContent } = request;
  const container = withFileName(file.name, () => readContainer(bytes));
  const { kind, content } = container;
  if (!content) {
    const name = containerNames[kind];
    throw unreadable(`${file.name} is a detached ${name}: give it as the signature of its content`);
  }
  if (onContent && kind === "certificate") {
    throw unreadable("a certificate has no content to extract");
  }
  const check = checkContainer(container, key, request, content.length);
  check.update(content);
  const verdict = check.finish();
  if (verdict.valid) onContent?.(content);
  return verdict;
}

function signatureRequired(name: string): LeafsignError {
  const forms = "X.509, CMS, COSE, or a signature for this key followed by its message";
  return unreadable(`${name} carries no signature (it is not ${forms}): give the signature too`);
}

async function* passing(parts: AsyncIterable<Uint8Array>, see: FileRequest["onContent"]) {
  for await (const part of parts) {
    see?.(part);
    yield part;
  }
}

/** The signature, then the message, as xmss-reference writes them. */
async function verifyAttached(
  key: PublicKey,
  file: Lookahead,
  request: FileRequest,
): Promise<Verdict> {
  const algorithm = requireSettled(key, request.key.name);
  const start = await file.peek(limits.keyOrSignatureBytes);
  const size = factsIfKnown(describe(key.publicKey, start, algorithm).algorithm)?.signatureBytes;
  const signature = start.subarray(0, size ?? 0);
  if (!describe(key.publicKey, signature, algorithm).fits) throw signatureRequired(file.name);
  const message = passing(file.from(signature.length), request.onContent);
  const verdict = await verifyBare(key, signature, message, request);
  if (verdict.valid) return { ...verdict, container: "attached" };
  const note = "The file was read as a signature followed by its message. Is the signature apart?";
  return { ...verdict, container: "attached", notes: [note, ...(verdict.notes ?? [])] };
}

/** Text that spells no bytes is an ordinary document, unless it is damaged PEM or was not tried. */
function spelledBy(file: Uint8Array): Uint8Array | undefined {
  try {
    return decodeOne(file).bytes;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (file.length > limits.keyOrSignatureBytes || pemStart.test(asText(file) ?? "")) throw error;
    return undefined;
  }
}

export async function verifyAlone(
  key: PublicKey,
  file: Lookahead,
  request: FileRequest,
): Promise<Verdict> {
  const kind = await bootKindAhead(file);
  const sample = await file.peek(sampleBytes);
  if (!kind && asText(sample) === undefined && sniff(sample) === undefined) {
    return verifyAttached(key, file, request);
  }
  const whole = await wholeImageOrSmall(file);
  if (!whole) {
    const over = `${file.name} is over ${inMebibytes(limits.containerBytes)}`;
    throw unreadable(`${over}, the most that is parsed: larger content needs a detached signature`);
  }
  if (kind) {
    const trusted = withFileName(request.key.name, () => bootKeyOf(key));
    return withFileName(file.name, () => verifyBootFile(kind, whole, trusted, request));
  }
  const bytes = withFileName(file.name, () => spelledBy(whole));
  if (!bytes || sniff(bytes) === undefined) throw signatureRequired(file.name);
  return verifyCarried(bytes, key, request);
}
