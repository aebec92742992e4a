// Giving signature numbers away. Neither call needs the passphrase.
import { randomBytes } from "../bytes.js";
import { LeafsignError, messageOf } from "../errors.js";
import { requireKnown, requireNoMore, requireObject } from "../options.js";
import { forgivingCache } from "./cache.js";
import { keyExists } from "./generate.js";
import { type KeyFile, type Range, encodeKey, sizes } from "./key-file.js";
import { type KeyState, stateOf } from "./key-info.js";
import { type KeyStore, requireStore } from "./store.js";
import { changeRange, readFinishedKey } from "./stored-key.js";
import { cacheEntryOf } from "./trees/tree.js";
import { Witness } from "./witness.js";

async function readStatefulKey(store: KeyStore): Promise<KeyFile> {
  requireStore(store);
  const key = await readFinishedKey(store);
  if (key.set.stateful) return key;
  const message = `${store.name} is a stateless key, which has no signature numbers`;
  throw new LeafsignError("INVALID_ARGUMENT", message);
}

function requirePositive(value: unknown, what: string): void {
  if (typeof value !== "bigint" || value < 1n) {
    throw new LeafsignError("INVALID_ARGUMENT", `${what} must be a bigint of at least 1`);
  }
}

async function copyTrees(key: KeyFile, from: KeyStore, to: KeyStore): Promise<void> {
  for (const entry of key.set.levels.map(cacheEntryOf)) {
    const tree = await forgivingCache(from).get(entry);
    if (tree) await forgivingCache(to).set(entry, tree);
  }
}

/**
 * Moves the last `count` signatures of a key to the empty store `into`. Both keys keep the public
 * key and the passphrase. The signatures leave the one before they reach the other, so a crash in
 * between loses them and never doubles them.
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
  requirePositive(count, "count");
  const witness = new Witness(await readStatefulKey(store), forgivingCache(store), store.name);
  await witness.refresh();
  const key = await readStatefulKey(store);

  const shorten = (range: Range): Range => {
    witness.checkRange(range);
    if (range.end - range.next >= count) return { ...range, end: range.end - count };
    const message = `${store.name} has only ${range.end - range.next} signatures left`;
    throw new LeafsignError("KEY_EXHAUSTED", message);
  };
  shorten(key.range);

  const id = randomBytes(sizes.rangeId);
  const empty = encodeKey({ ...key, range: { id, first: 0n, next: 0n, end: 0n } });
  if (!(await into.create(empty))) throw keyExists(into);
  // Proves that the new store can be updated, while nothing is at stake.
  await changeRange(into, id, (range) => range);

  const before = await changeRange(store, key.range.id, shorten);
  const kept = shorten(before);
  const moved = { id, first: kept.end, next: kept.end, end: before.end };
  await witness.recordRange(kept);
  await changeRange(into, id, () => moved).catch((cause: unknown) => {
    const message = `${messageOf(cause)}. The ${count} signatures have left ${store.name}, and may be lost`;
    throw new LeafsignError("STORE_FAILED", message, { cause });
  });
  await copyTrees(key, store, into);
  return { kept: stateOf(kept), moved: stateOf(moved) };
}

/** Gives up every signature number below `to`. */
export async function skipSignatures(options: { store: KeyStore; to: bigint }): Promise<KeyState> {
  requireNoMore(arguments, 1);
  requireObject(options, "pass one object, such as { store, to }");
  requireKnown(options, ["store", "to"]);
  const { store, to } = options;
  requirePositive(to, "to");
  const key = await readStatefulKey(store);
  const before = await changeRange(store, key.range.id, (range) => {
    if (to >= range.next && to <= range.end) return { ...range, next: to };
    const message = `${store.name} can skip to a number from ${range.next} to ${range.end}`;
    throw new LeafsignError("INVALID_ARGUMENT", message);
  });
  return stateOf({ ...before, next: to });
}
