import { requireNoMore } from "../util/options.js";
import { type KeyStore, copyingStore, noKeyIn } from "../private-key/store.js";

/** For tests and demonstrations: the key is gone with the store. */
export function memoryStore(): KeyStore {
  requireNoMore(arguments, 0);
  const name = "the key in memory";
  const entries = new Map<string, Uint8Array>();
  let stored: Uint8Array | undefined;
  return copyingStore({
    name,
    read: () => Promise.resolve(stored?.slice()),
    create(key) {
      const empty = stored === undefined;
      stored ??= Uint8Array.from(key);
      return Promise.resolve(empty);
    },
    update: (change) =>
      new Promise((resolve) => {
        if (!stored) throw noKeyIn(name);
        const changed = Uint8Array.from(change(stored.slice()));
        stored.fill(0);
        stored = changed;
        resolve();
      }),
    cache: {
      get: (entry) => Promise.resolve(entries.get(entry)),
      set(entry, bytes) {
        entries.set(entry, bytes);
        return Promise.resolve();
      },
    },
  });
}
