// Reading a key from its store and changing it there, with no copy of its secret left behind.
import { equalBytes } from "../util/bytes.js";
import { LeafsignError } from "../util/errors.js";
import { type KeyFacts, type KeyFile, decodeKey, encodeKey } from "./key-file.js";
import type { Range } from "./range.js";
import { type KeyStore, noKeyIn, wipeCopy } from "./store.js";

export function isFinished(key: KeyFacts): boolean {
  return key.publicKey.length > 0;
}

export function requireFinished(store: KeyStore, key: KeyFacts): void {
  if (isFinished(key)) return;
  const message = `${store.name} is unfinished: generate it again to resume`;
  throw new LeafsignError("KEY_UNFINISHED", message);
}

export function requireSameKey(store: KeyStore, found: Range, rangeId: Uint8Array): void {
  if (!equalBytes(found.id, rangeId)) {
    throw new LeafsignError("INVALID_STATE", `${store.name} now holds another key`);
  }
}

/** The caller wipes the secret. */
export async function readKey(store: KeyStore): Promise<KeyFile> {
  const bytes = await store.read();
  if (!bytes) throw noKeyIn(store.name);
  try {
    return decodeKey(bytes, store.name);
  } finally {
    wipeCopy(store, bytes);
  }
}

export async function readFacts(store: KeyStore): Promise<KeyFacts> {
  const { secret, ...facts } = await readKey(store);
  secret.fill(0);
  return facts;
}

/** Gives `false` if the store holds a key already. */
export async function createKey(store: KeyStore, key: KeyFile): Promise<boolean> {
  const bytes = encodeKey(key);
  try {
    return await store.create(bytes);
  } finally {
    wipeCopy(store, bytes);
  }
}

/** Stores `change(key)` durably, and returns the old range, whose id must be `rangeId`. */
export async function changeKey(
  store: KeyStore,
  rangeId: Uint8Array,
  change: (key: KeyFile) => KeyFile,
): Promise<Range> {
  let before: Range | undefined;
  const copies: Uint8Array[] = [];
  try {
    await store.update((bytes) => {
      before = undefined;
      copies.push(bytes);
      const key = decodeKey(bytes, store.name);
      try {
        requireSameKey(store, key.range, rangeId);
        const changed = encodeKey(change(key));
        copies.push(changed);
        before = key.range;
        return changed;
      } finally {
        key.secret.fill(0);
      }
    });
  } finally {
    for (const bytes of copies) wipeCopy(store, bytes);
  }
  if (!before) throw new LeafsignError("STORE_FAILED", `${store.name} did not store the change`);
  return before;
}
