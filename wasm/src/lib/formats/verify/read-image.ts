import { type BootKind, bootKindOf, tagBytes } from "../../binding/boot.js";
import { type InputFile, type Lookahead, withLookahead } from "../../util/input-file.js";
import { inMebibytes, limits } from "../../util/limits.js";
import { unreadable } from "../../util/refusal.js";

/** The largest payload, with its header and signature. */
const mostFileBytes = limits.payloadBytes + limits.keyOrSignatureBytes;

export async function bootKindAhead(file: Lookahead): Promise<BootKind | undefined> {
  return bootKindOf(await file.peek(tagBytes));
}

/** The core checks an image where it lies, so all of it is read. */
export async function wholeImage(file: Lookahead): Promise<Uint8Array> {
  const bytes = await file.whole(mostFileBytes);
  if (bytes) return bytes;
  const limit = inMebibytes(limits.payloadBytes);
  throw unreadable(`${file.name} is over ${limit}, the most that an image can hold`);
}

/** All of an image, and of any other file unless it is too long to be a container. */
export async function wholeImageOrSmall(file: Lookahead): Promise<Uint8Array | undefined> {
  const isImage = (await bootKindAhead(file)) === "image";
  return isImage ? wholeImage(file) : file.whole(limits.containerBytes);
}

export function readImageOrSmall(input: InputFile): Promise<Uint8Array | undefined> {
  return withLookahead(input, wholeImageOrSmall);
}
