// The count that travels with a key, in KEY.state. docs/reference/layouts.md has its bytes.
import { join } from "node:path";
import { encodeIndex, indexBytes } from "../../binding/seeded-key.js";
import { sizes } from "../../private-key/key-file.js";
import type { Range, Span } from "../../private-key/range.js";
import { equalBytes } from "../../util/bytes.js";
import { StateFile } from "./state-file.js";

export interface Count extends Span {
  /** The key's range, and its holder when this was written. */
  id: Uint8Array;
  holder: Uint8Array;
}

/** `keyPath` must have no symbolic link at its end. */
export function countFileOf(keyPath: string): StateFile<Count> {
  return new StateFile<Count>(join(`${keyPath}.state`, "counter"), {
    magic: "LEAFCNT\0",
    encode: ({ id, holder, next, end }) => [id, holder, encodeIndex(next), encodeIndex(end)],
    decode: (fields) => ({
      id: fields.bytes(sizes.rangeId),
      holder: fields.bytes(sizes.holder),
      next: fields.bigint(indexBytes),
      end: fields.bigint(indexBytes),
    }),
    // Treated as missing: the key is refused, and adopting it writes a new one.
    damaged: () => undefined,
  });
}

/** The count, unless it is that of another key which had the same name. */
export function countOf(range: Range, count: Count | undefined): Count | undefined {
  return count && equalBytes(count.id, range.id) ? count : undefined;
}
