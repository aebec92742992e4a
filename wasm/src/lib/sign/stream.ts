// Reads all of a caller's stream or none of it, since the remainder would be signed as the message.
import type { Bytes } from "../util/bytes.js";
import { LeafsignError } from "../util/errors.js";

export type Chunks = AsyncIterable<Bytes> | ReadableStream<Bytes>;

/** The streams of the web and of Node, which show whether they have been read from. */
export type Stream =
  | ReadableStream<Bytes>
  | (AsyncIterable<Bytes> & ({ locked: boolean } | { readableDidRead: boolean }));

interface NodeStream extends AsyncIterable<Bytes> {
  readableDidRead: boolean;
  readableEnded: boolean;
  readableAborted: boolean;
  errored: unknown;
  on(event: string, listener: () => void): unknown;
}

export function has<Key extends PropertyKey>(
  value: unknown,
  key: Key,
): value is Record<Key, unknown> {
  return typeof value === "object" && value !== null && key in value;
}

export function isStream(value: unknown): value is Chunks {
  return has(value, "getReader") || has(value, Symbol.asyncIterator);
}

function isNodeStream(value: unknown): value is NodeStream {
  return has(value, "readableDidRead");
}

export function showsUse(stream: Chunks): boolean {
  return stream instanceof ReadableStream || isNodeStream(stream);
}

function isUsed(stream: Chunks): boolean {
  if (isNodeStream(stream)) {
    // One that has failed throws its own error when it is read, which says more.
    const isCancelled = stream.readableAborted && !stream.errored;
    return stream.readableDidRead || stream.readableEnded || isCancelled;
  }
  if (!(stream instanceof ReadableStream)) return false;
  try {
    // The only standard test: Response refuses a body that is disturbed or locked. It reads nothing.
    new Response(stream);
    return false;
  } catch {
    return true;
  }
}

function shared(): LeafsignError {
  const message = "the message's stream has already been read or cancelled, or has another reader";
  return new LeafsignError("INVALID_ARGUMENT", message);
}

/** Safari's streams are not iterable. The lock is kept, so that a drained one cannot sign again. */
async function* webChunks(reader: ReadableStreamDefaultReader<Bytes>): AsyncGenerator<Bytes> {
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** A Node stream has no lock, but it announces each chunk that anyone takes. */
function nodeChunks(stream: NodeStream): AsyncGenerator<Bytes> {
  let unseen = 0;
  // An unhandled error while the call is queued would end the process. Reading rethrows it.
  stream.on("error", () => undefined);
  // This keeps it paused, even if the caller pipes it or listens for progress.
  stream.on("readable", () => undefined);
  stream.on("data", () => unseen++);
  async function* chunks(): AsyncGenerator<Bytes> {
    for await (const chunk of stream) {
      if (--unseen !== 0) throw shared();
      yield chunk;
    }
    if (unseen !== 0) throw shared();
  }
  return chunks();
}

const claimed = new WeakSet();

/** Reserves a stream for one call. An iterable that restarts can be used by many. */
export function claim(stream: Chunks): AsyncIterable<Bytes> {
  if (claimed.has(stream) || isUsed(stream)) throw shared();
  if ("getReader" in stream) return webChunks(stream.getReader());
  if (isNodeStream(stream) || "next" in stream) claimed.add(stream);
  return isNodeStream(stream) ? nodeChunks(stream) : stream;
}
