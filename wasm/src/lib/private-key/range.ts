import { LeafsignError } from "../util/errors.js";

/** The signature numbers from `next` up to, but not with, `end`. */
export interface Span {
  next: bigint;
  end: bigint;
}

/** The signature numbers from `first` up to `end`, of which those below `next` are used. */
export interface Range extends Span {
  /** Random. It tells the files of a split key apart. */
  id: Uint8Array;
  first: bigint;
}

export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);

/** What all of `limits` leave of a range. If that is nothing, `next` equals `end`. */
export function narrowed<Narrowed extends Span & { first: bigint }>(
  range: Narrowed,
  ...limits: (Partial<Span> | undefined)[]
): Narrowed {
  let { next, end } = range;
  for (const limit of limits) {
    next = max(next, limit?.next ?? next);
    end = min(end, limit?.end ?? end);
  }
  end = max(end, range.first);
  return { ...range, next: min(next, end), end };
}

export function oldCopy(name: string, evidence: string): LeafsignError {
  return new LeafsignError(
    "KEY_ROLLED_BACK",
    `${name} is an old copy: ${evidence}. Signing with it could reuse a leaf. ` +
      "Use the newer copy, or bring this one up to date with leafsign adopt",
  );
}

/** The refusal of a range that holds numbers which were `seen` to have left it. */
export function rollbackOf(
  name: string,
  { next, end }: Span,
  seen: Span,
): LeafsignError | undefined {
  if (next < seen.next) {
    return oldCopy(name, `it would sign number ${next} next, but had reached ${seen.next}`);
  }
  return end > seen.end
    ? oldCopy(name, `it holds the numbers from ${seen.end}, which were split off`)
    : undefined;
}
