// Reads the files that are parsed in memory, each up to the limit of its format.
import { type InputFile, type Lookahead, withLookahead } from "../../util/input-file.js";
import { inMebibytes, limits } from "../../util/limits.js";
import { unreadable } from "../../util/refusal.js";
import { maxImageBytes } from "../table/boot.js";
import { formatOf } from "../table/table.js";

/** Enough of a file to recognise its format, or to tell that it is text. */
export const sampleBytes = 4096;

export function maxBytesOf(start: Uint8Array): number {
  return formatOf(start.subarray(0, sampleBytes), "verify")?.maxBytes ?? limits.containerBytes;
}

/** The core checks an image in place, so all of it is read. */
export async function wholeImage(file: Lookahead, maxBytes = maxImageBytes): Promise<Uint8Array> {
  const bytes = await file.whole(maxBytes);
  if (bytes) return bytes;
  const limit = inMebibytes(limits.payloadBytes);
  throw unreadable(`${file.name} is over ${limit}, the most that an image can hold`);
}

/** All of an image. For any other file, `undefined` if it is too long to be a container. */
export async function wholeImageOrSmall(file: Lookahead): Promise<Uint8Array | undefined> {
  const maxBytes = maxBytesOf(await file.peek(sampleBytes));
  return maxBytes > limits.containerBytes ? wholeImage(file, maxBytes) : file.whole(maxBytes);
}

export function readImageOrSmall(input: InputFile): Promise<Uint8Array | undefined> {
  return withLookahead(input, wholeImageOrSmall);
}
