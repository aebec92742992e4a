// What this machine has done with one public key: an entry for each range that it has held.
//
// A signer takes its number from the count in KEY.state, and then claims it here. A number can be
// claimed once, so two copies of a key never both get it.
import { equalBytes, fromBigInt } from "../../util/bytes.js";
import { encodeIndex, indexBytes } from "../../binding/seeded-key.js";
import type { Fields } from "../../util/fields.js";
import { sizes } from "../../private-key/key-file.js";
import { type Range, type Span, max, min, narrowed } from "../../private-key/range.js";
import { LeafsignError } from "../../util/errors.js";
import type { StateFormat } from "./state-file.js";

export interface Entry extends Range {
  /** Where the key was when it was last used. */
  path: string;
  /** Numbers outside `next` to `end` that a slower signer has taken, and may still claim. */
  pending: Span[];
}

export type MachineRecord = Entry[];

export const recordMagic = "LEAFREC\0";

/** A killed signer leaves a pending span for ever, so the oldest are dropped. */
const mostPending = 256;

const isEmpty = ({ next, end }: Span): boolean => next >= end;

export function entryOf(record: MachineRecord, { id }: Range): Entry | undefined {
  return record.find((entry) => equalBytes(entry.id, id));
}

function replaced(record: MachineRecord, entry: Entry): MachineRecord {
  return [...record.filter(({ id }) => !equalBytes(id, entry.id)), entry];
}

/** The entries of other ranges that hold, or have used, some of this one's unused numbers. */
export function overlapsOf(record: MachineRecord, range: Range): Entry[] {
  return record.filter(
    ({ id, first, end }) =>
      !equalBytes(id, range.id) && max(first, range.next) < min(end, range.end),
  );
}

/** The lowest span of a range that overlaps no other range. */
export function withoutOverlaps(record: MachineRecord, range: Range): Range {
  const [overlap] = overlapsOf(record, range).sort((a, b) => Number(a.first - b.first));
  if (!overlap) return range;
  const limit = overlap.first > range.next ? { end: overlap.first } : { next: overlap.end };
  return withoutOverlaps(record, narrowed(range, limit));
}

/** The entry narrowed to `range`. The `free` numbers outside it become pending. */
function advanced(entry: Entry, range: Span, free: Span[]): Entry {
  const left = narrowed(entry, range);
  const pending = free
    .flatMap((span) => [
      { next: span.next, end: min(span.end, left.next) },
      { next: max(span.next, left.end), end: span.end },
    ])
    .filter((span) => !isEmpty(span));
  return { ...left, pending: pending.slice(-mostPending) };
}

/** Adds a range. If the record has it already, it can only be narrowed. */
export function withRange(record: MachineRecord, range: Range, path: string): MachineRecord {
  const entry = entryOf(record, range) ?? { ...range, first: range.next, path, pending: [] };
  return replaced(record, { ...advanced(entry, range, [...entry.pending, entry]), path });
}

/** `undefined` unless one of the spans has all of `taken`. */
function without(spans: Span[], taken: Span): Span[] | undefined {
  if (isEmpty(taken)) return spans;
  const enclosing = spans.find(({ next, end }) => next <= taken.next && taken.end <= end);
  return (
    enclosing && [
      ...spans.filter((span) => span !== enclosing),
      { next: enclosing.next, end: taken.next },
      { next: taken.end, end: enclosing.end },
    ]
  );
}

/** Claims the numbers that left a range, or gives `undefined` if any was claimed before. */
export function withClaim(
  record: MachineRecord,
  { before, after, path }: { before: Range; after: Range; path: string },
): MachineRecord | undefined {
  const entry = entryOf(record, before);
  if (!entry) return undefined;
  const afterUse = without([...entry.pending, entry], { next: before.next, end: after.next });
  const free = afterUse && without(afterUse, { next: after.end, end: before.end });
  return free && replaced(record, { ...advanced(entry, after, free), path });
}

const encodeSpan = ({ next, end }: Span): Uint8Array[] => [encodeIndex(next), encodeIndex(end)];

function decodeSpan(fields: Fields): Span {
  return { next: fields.bigint(indexBytes), end: fields.bigint(indexBytes) };
}

/** As docs/reference/layouts.md gives it. */
export function recordFormat(path: string): StateFormat<MachineRecord> {
  return {
    magic: recordMagic,
    encode: (record) => [
      fromBigInt(record.length, 2),
      ...record.flatMap((entry) => {
        const place = new TextEncoder().encode(entry.path);
        return [
          ...[entry.id, encodeIndex(entry.first), ...encodeSpan(entry)],
          ...[fromBigInt(place.length, 4), place],
          ...[fromBigInt(entry.pending.length, 2), ...entry.pending.flatMap(encodeSpan)],
        ];
      }),
    ],
    decode: (fields) =>
      Array.from({ length: fields.number(2) }, () => ({
        id: fields.bytes(sizes.rangeId),
        first: fields.bigint(indexBytes),
        ...decodeSpan(fields),
        path: new TextDecoder().decode(fields.counted(4)),
        pending: Array.from({ length: fields.number(2) }, () => decodeSpan(fields)),
      })),
    damaged() {
      const message = `${path} is damaged. Delete it, and adopt the newest copy of the key`;
      throw new LeafsignError("STORE_FAILED", message);
    },
  };
}
