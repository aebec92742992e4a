import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { LeafsignError, messageOf } from "../util/errors.js";
import { requireNoMore } from "../util/options.js";
import { type KeyStore, copyingStore, noKeyIn } from "../private-key/store.js";

interface Schema extends DBSchema {
  keys: { key: string; value: Uint8Array };
  cache: { key: [key: string, entry: string]; value: Uint8Array };
}

type Database = IDBPDatabase<Schema>;

const databaseName = "leafsign";
const databaseVersion = 1;

/** Each call has its own connection, so that none is open when the user clears the site's data. */
async function withDatabase<Result>(use: (database: Database) => Promise<Result>): Promise<Result> {
  let database: Database | undefined;
  try {
    database = await openDB<Schema>(databaseName, databaseVersion, {
      upgrade(fresh) {
        fresh.createObjectStore("keys");
        fresh.createObjectStore("cache");
      },
    });
    return await use(database);
  } catch (cause) {
    if (cause instanceof LeafsignError) throw cause;
    throw new LeafsignError("STORE_FAILED", `IndexedDB failed: ${messageOf(cause)}`, { cause });
  } finally {
    database?.close();
  }
}

/** One transaction, flushed to disk. `change` gives `undefined` to store nothing. */
async function transact(
  name: string,
  change: (stored: Uint8Array | undefined) => Uint8Array | undefined,
): Promise<boolean> {
  const { locks } = navigator as Partial<Navigator>;
  if (!locks) {
    const message = "there are no Web Locks here: the page must come from HTTPS or localhost";
    throw new LeafsignError("STORE_FAILED", message);
  }
  return locks.request(`${databaseName}:${name}`, () =>
    withDatabase(async (database) => {
      const transaction = database.transaction("keys", "readwrite", { durability: "strict" });
      const write = async (): Promise<boolean> => {
        const changed = change(await transaction.store.get(name));
        if (changed) await transaction.store.put(changed, name);
        return changed !== undefined;
      };
      const [written] = await Promise.all([write(), transaction.done]);
      return written;
    }),
  );
}

/** The key called `name` in this origin's IndexedDB. Tabs and workers can share it. */
export function indexedDbStore(name: string): KeyStore {
  requireNoMore(arguments, 1);
  if (typeof name !== "string" || name === "") {
    throw new LeafsignError("INVALID_ARGUMENT", "the key's name must be a string, and not empty");
  }
  const shown = `${JSON.stringify(name)} in IndexedDB`;
  return copyingStore({
    name: shown,
    read: () => withDatabase((database) => database.get("keys", name)),
    create: (key) => transact(name, (stored) => (stored ? undefined : key)),
    async update(change) {
      await transact(name, (stored) => {
        if (!stored) throw noKeyIn(shown);
        return change(stored);
      });
    },
    cache: {
      get: (entry) => withDatabase((database) => database.get("cache", [name, entry])),
      async set(entry, bytes) {
        await withDatabase((database) => database.put("cache", bytes, [name, entry]));
      },
    },
  });
}
