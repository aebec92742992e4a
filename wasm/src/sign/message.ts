import { type Bytes, viewOf } from "../bytes.js";
import { LeafsignError, typeName } from "../errors.js";

type Chunks = AsyncIterable<Bytes> | ReadableStream<Bytes>;

/**
 * A stream can be read once, which is enough for LMS and XMSS. The stateless schemes read their
 * message more than once: give them bytes, a `Blob`, or a function that opens the stream anew.
 */
export type Message = Bytes | Blob | Chunks | (() => Chunks | Promise<Chunks>);

export interface MessageReader {
  repeatable: boolean;
  read(): AsyncGenerator<Uint8Array, void>;
}

function has<Key extends PropertyKey>(value: unknown, key: Key): value is Record<Key, unknown> {
  return typeof value === "object" && value !== null && key in value;
}

const isStream = (value: unknown): value is Chunks =>
  has(value, "getReader") || has(value, Symbol.asyncIterator);

/** Safari's streams are not iterable. The lock is kept, so that a drained one cannot sign again. */
async function* streamChunks(stream: ReadableStream<Bytes>): AsyncGenerator<Bytes> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

interface NodeStream {
  on(event: "error", listener: () => void): unknown;
  pause(): unknown;
}

const claimed = new WeakSet();

/** What is left of a stream would pass for a shorter message, or for the empty one. */
function requireUnread(stream: object, isClaimed = false): void {
  const { readableDidRead, readableEnded, locked } = stream as Record<string, unknown>;
  if (isClaimed || readableDidRead || readableEnded || locked) {
    const message = "the message's stream has already been read, or has another reader";
    throw new LeafsignError("INVALID_ARGUMENT", message);
  }
}

/** Keeps a stream as it is for one call. Any other iterable starts afresh for each reader. */
function claim(stream: object): void {
  requireUnread(stream, claimed.has(stream));
  if (has(stream, "readableEnded")) {
    const waiting = stream as unknown as NodeStream;
    // An error while it waits its turn would end the process. Reading it throws the error again.
    waiting.on("error", () => undefined);
    // A listener for its data, as for progress, has set it flowing.
    waiting.pause();
  }
  if (["readableEnded", "getReader", "next"].some((mark) => mark in stream)) claimed.add(stream);
}

async function* views(chunks: Chunks | Iterable<Bytes>): AsyncGenerator<Uint8Array, void> {
  requireUnread(chunks);
  const iterable = has(chunks, "getReader") ? streamChunks(chunks) : chunks;
  for await (const chunk of iterable) yield viewOf(chunk, "each chunk of the message");
}

async function* opened(open: () => unknown): AsyncGenerator<Uint8Array, void> {
  const chunks = await open();
  if (!isStream(chunks) && !has(chunks, Symbol.iterator)) {
    const message = `the message's function must give a stream, not ${typeName(chunks)}`;
    throw new LeafsignError("INVALID_ARGUMENT", message);
  }
  claim(chunks);
  yield* views(chunks as Chunks);
}

export function readerOf(message: Message): MessageReader {
  if (typeof message === "function") return { repeatable: true, read: () => opened(message) };
  if (has(message, "arrayBuffer") && has(message, "stream")) {
    return { repeatable: true, read: () => views(message.stream()) };
  }
  if (isStream(message)) {
    claim(message);
    return { repeatable: false, read: () => views(message) };
  }
  // A copy, because the call may wait its turn, and the caller may reuse the buffer.
  const bytes = viewOf(message, "message").slice();
  return { repeatable: true, read: () => views([bytes]) };
}
