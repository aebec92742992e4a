// Giving signature numbers away, and taking them into use. No call needs the passphrase.
import { layoutOf } from "../binding/layout.js";
import { randomBytes } from "../util/bytes.js";
import { LeafsignError, messageOf } from "../util/errors.js";
import { requireKnown, requireNoMore, requireObject } from "../util/options.js";
import { bestEffortCache } from "../private-key/cache.js";
import { counterOf, requirePrivate } from "../private-key/counter.js";
import { keyExists } from "./generate.js";
import { type KeyFacts, sizes } from "../private-key/key-file.js";
import { type KeyState, stateOf } from "./key-info.js";
import type { Range } from "../private-key/range.js";
import { type KeyStore, requireStore } from "../private-key/store.js";
import {
  changeKey,
  createKey,
  readFacts,
  readKey,
  requireFinished,
} from "../private-key/stored-key.js";
import { cacheEntryOf } from "../trees/tree.js";
import { RollbackGuard } from "../private-key/rollback-guard.js";

async function openStateful(store: KeyStore): Promise<{ key: KeyFacts; guard: RollbackGuard }> {
  requireStore(store);
  const key = await readFacts(store);
  requireFinished(store, key);
  if (!key.set.stateful) {
    const message = `${store.name} is a stateless key, which has no signature numbers`;
    throw new LeafsignError("INVALID_ARGUMENT", message);
  }
  await requirePrivate(store);
  const guard = new RollbackGuard(key, bestEffortCache(store), store.name);
  await guard.refresh();
  return { key, guard };
}

function requireAtLeast(least: bigint, value: unknown, what: string): void {
  if (typeof value !== "bigint" || value < least) {
    throw new LeafsignError("INVALID_ARGUMENT", `${what} must be a bigint of at least ${least}`);
  }
}

async function copyTrees(key: KeyFacts, from: KeyStore, to: KeyStore): Promise<void> {
  for (const entry of layoutOf(key.set).map(cacheEntryOf)) {
    const tree = await bestEffortCache(from).get(entry);
    if (tree) await bestEffortCache(to).set(entry, tree);
  }
}

/** Stores the secret in `into` with an empty range first, so that a failure here loses nothing. */
async function createEmptyCopy(store: KeyStore, into: KeyStore): Promise<KeyFacts> {
  const range = { id: randomBytes(sizes.rangeId), first: 0n, next: 0n, end: 0n };
  const custody = await counterOf(into).custody();
  const copy = { ...(await readKey(store)), range, custody };
  try {
    if (!(await createKey(into, copy))) throw keyExists(into);
  } finally {
    copy.secret.fill(0);
  }
  // Proves that the new store can be updated.
  await changeKey(into, range.id, (key) => key);
  return copy;
}

/**
 * Moves the last `count` signatures of a key to the empty store `into`. Both keys keep the public
 * key and the passphrase. The signatures are removed from the old key first, so a crash can
 * lose them, but never leaves them in both keys.
 */
export async function splitKey(options: {
  store: KeyStore;
  into: KeyStore;
  count: bigint;
}): Promise<{ kept: KeyState; moved: KeyState }> {
  requireNoMore(arguments, 1);
  requireObject(options, "pass one object, such as { store, into, count }");
  requireKnown(options, ["store", "into", "count"]);
  const { store, into, count } = options;
  requireStore(into, "into");
  requireAtLeast(1n, count, "count");
  const { key, guard } = await openStateful(store);

  const shorten = (range: Range): Range => {
    guard.checkRange(range);
    if (range.end - range.next >= count) return { ...range, end: range.end - count };
    const message = `${store.name} has only ${range.end - range.next} signatures left`;
    throw new LeafsignError("KEY_EXHAUSTED", message);
  };
  const { range, refusal } = await counterOf(store).read();
  if (refusal) throw refusal;
  shorten(range);
  const copy = await createEmptyCopy(store, into);

  const before = await counterOf(store).change(key.range.id, shorten);
  const kept = shorten(before);
  const moved = { id: copy.range.id, first: kept.end, next: kept.end, end: before.end };
  await guard.recordRange(kept);
  try {
    await counterOf(into).expect({ ...copy, range: moved });
    await changeKey(into, moved.id, (empty) => ({ ...empty, range: moved }));
  } catch (cause) {
    const message = `${messageOf(cause)}. The ${count} signatures have left ${store.name}, and may be lost`;
    throw new LeafsignError("STORE_FAILED", message, { cause });
  }
  await copyTrees(key, store, into);
  return { kept: stateOf(kept), moved: stateOf(moved) };
}

/** Gives up every signature number below `to`. */
export async function skipSignatures(options: { store: KeyStore; to: bigint }): Promise<KeyState> {
  requireNoMore(arguments, 1);
  requireObject(options, "pass one object, such as { store, to }");
  requireKnown(options, ["store", "to"]);
  const { store, to } = options;
  requireAtLeast(1n, to, "to");
  const { key, guard } = await openStateful(store);
  const skip = (range: Range): Range => {
    if (to < range.next || to > range.end) {
      const message = `${store.name} can skip to a number from ${range.next} to ${range.end}`;
      throw new LeafsignError("INVALID_ARGUMENT", message);
    }
    const skipped = { ...range, next: to };
    guard.checkRange(skipped);
    return skipped;
  };
  const after = skip(await counterOf(store).change(key.range.id, skip));
  await guard.recordRange(after);
  return stateOf(after);
}

/**
 * Takes a stateful key into use here, or brings an old copy up to what is known here. The caller
 * vouches that no other copy has used its remaining numbers, and that none will. `from` and `to`
 * keep only the numbers from `from` up to `to`, exclusive.
 */
export async function adoptKey(options: {
  store: KeyStore;
  from?: bigint | undefined;
  to?: bigint | undefined;
}): Promise<KeyState> {
  requireNoMore(arguments, 1);
  requireObject(options, "pass one object, such as { store }");
  requireKnown(options, ["store", "from", "to"]);
  const { store, from, to } = options;
  if (from !== undefined) requireAtLeast(0n, from, "from");
  if (to !== undefined) requireAtLeast(1n, to, "to");
  const { key, guard } = await openStateful(store);
  const adoption = { asked: { next: from, end: to }, seen: guard.seen(key.range.id) };
  const range = await counterOf(store).adopt(key.range.id, adoption);
  await guard.recordRange(range);
  return stateOf(range);
}
