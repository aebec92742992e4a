import { LeafsignError } from "../util/errors.js";

/**
 * Where one private key lives, as opaque bytes that include its state. The key is only as safe
 * as `update`: if two callers can both replace the same bytes, or replaced bytes can come back,
 * a leaf is used twice.
 */
export interface KeyStore {
  /** Names the key in messages. */
  readonly name: string;
  /** The key's bytes, or `undefined` if there is no key. */
  read(): Promise<Uint8Array | undefined>;
  /** Stores a key durably, or gives `false` and changes nothing if there is one already. */
  create(key: Uint8Array): Promise<boolean>;
  /**
   * Replaces the key by `change(key)` as one atomic step, and resolves only when that would survive
   * a power cut. `change` may be called again after a conflict: its last result must be the one
   * stored. If it throws, nothing is stored and `update` rejects with that error.
   */
  update(change: (key: Uint8Array) => Uint8Array): Promise<void>;
  /** Without one, every new signer builds the key's trees again. */
  readonly cache?: KeyCache | undefined;
}

/** Holds nothing secret, and is not trusted: any entry may be lost, stale or torn. */
export interface KeyCache {
  get(name: string): Promise<Uint8Array | undefined>;
  set(name: string, bytes: Uint8Array): Promise<void>;
}

const copying = new WeakSet<KeyStore>();

/** Marks a store that never holds on to the bytes that pass through its calls. */
export function copyingStore<Store extends KeyStore>(store: Store): Store {
  copying.add(store);
  return store;
}

/** Wipes bytes that came from a store or went to it, unless they may be the store's only copy. */
export function wipeCopy(store: KeyStore, bytes: Uint8Array | undefined): void {
  if (copying.has(store)) bytes?.fill(0);
}

export function noKeyIn(name: string): LeafsignError {
  return new LeafsignError("KEY_NOT_FOUND", `there is no key at ${name}`);
}

export function requireStore(store: unknown, what = "store"): asserts store is KeyStore {
  const methods = ["read", "create", "update"] as const;
  const given = Object(store) as Partial<KeyStore>;
  if (!methods.every((method) => typeof given[method] === "function")) {
    const message = `${what} must be a key store, such as fileStore(path) from "leafsign/node"`;
    throw new LeafsignError("INVALID_ARGUMENT", message);
  }
}
