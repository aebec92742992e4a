import { type Bytes, viewOf } from "../util/bytes.js";
import { LeafsignError, typeName } from "../util/errors.js";
import { type Chunks, type Stream, claim, has, isStream, showsUse } from "./stream.js";

/**
 * A stream can be read once, which is enough for LMS and XMSS. The stateless schemes read their
 * message more than once: give them bytes, a `Blob`, or a function that opens the stream anew.
 * A generator or another iterable does not show whether it was used, so it needs that function too.
 */
export type Message = Bytes | Blob | Stream | (() => Chunks | Promise<Chunks>);

/** Reads the message from its start. */
export type MessageReader = () => AsyncGenerator<Uint8Array, void>;

async function* views(
  chunks: AsyncIterable<unknown> | unknown[],
): AsyncGenerator<Uint8Array, void> {
  for await (const chunk of chunks) yield viewOf(chunk, "each chunk of the message");
}

async function* opened(open: () => unknown): AsyncGenerator<Uint8Array, void> {
  const chunks = await open();
  if (!isStream(chunks)) {
    const message = `the message's function must give a stream, not ${typeName(chunks)}`;
    throw new LeafsignError("INVALID_ARGUMENT", message);
  }
  yield* views(claim(chunks));
}

export function readerOf(message: Message): MessageReader {
  if (typeof message === "function") return () => opened(message);
  if (has(message, "arrayBuffer") && has(message, "stream")) {
    return () => opened(() => message.stream());
  }
  if (isStream(message) && !showsUse(message)) {
    const advice =
      "a generator or an iterable does not show whether it has been read: " +
      "pass a function that opens it, such as () => chunks()";
    throw new LeafsignError("INVALID_ARGUMENT", advice);
  }
  // Bytes are copied, because the call may be queued, and the caller may reuse the buffer.
  const chunks = isStream(message) ? claim(message) : [viewOf(message, "message").slice()];
  return () => views(chunks);
}
