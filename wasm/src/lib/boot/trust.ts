// Trust stores and their updates.
import { concat } from "../util/bytes.js";
import { type Change, type Entry, decodeEntries, encodeEntries } from "./entries.js";
import { type BootKey, useKey } from "./key.js";
import { BootModule, BootStatus, Refusal, requireWord } from "../binding/boot.js";
import { type SignedFile, readSigned } from "./signed-file.js";

export interface TrustStore {
  lowestVersion: number;
  /** Of the last update that each kind of key signed. */
  platformCounter: number;
  exchangeCounter: number;
  entries: Entry[];
}

/** It also leaves the store in the module. */
export function readStore(file: Uint8Array, module = new BootModule()): TrustStore {
  module.require(module.boot.trustOpen(...module.load(file)));
  const [lowestVersion = 0, platformCounter = 0, exchangeCounter = 0, start = 0, size = 0] =
    module.words(5);
  const entries = decodeEntries(file.subarray(start, start + size));
  return { lowestVersion, platformCounter, exchangeCounter, entries };
}

export function keyIn({ entries }: TrustStore, id: string): BootKey {
  for (const entry of entries) if ("key" in entry && entry.id === id) return entry.key;
  throw new Refusal("the trust store does not hold its key");
}

/** The platform key comes first. */
export function createStore(entries: Change[], lowestVersion = 0): Uint8Array {
  const module = new BootModule();
  const lowest = requireWord(lowestVersion, "the lowest version");
  return module.output(module.boot.trustCreate(lowest, ...module.load(encodeEntries(entries))));
}

/**
 * The store's next update, lacking only its signature.
 *
 * @throws {Refusal} if the store would not take it from this key.
 */
export function prepareUpdate(store: Uint8Array, key: BootKey, changes: Change[]): Uint8Array {
  const module = new BootModule();
  readStore(store, module);
  useKey(module, key);
  const payload = encodeEntries(changes);
  return concat([module.output(module.boot.updateHeader(...module.load(payload))), payload]);
}

/** This verifies nothing. */
export function readUpdate(file: Uint8Array): SignedFile & { changes: Entry[] } {
  const module = new BootModule();
  const update = readSigned("trust-update", file, module);
  module.require(module.boot.trustEntriesAreWellFormed() ? BootStatus.ok : BootStatus.badEntry);
  return { ...update, changes: decodeEntries(update.payload) };
}

/** @throws {Refusal} as a bootloader would refuse the update. */
export function applyUpdate(store: Uint8Array, update: Uint8Array): Uint8Array {
  const module = new BootModule();
  readStore(store, module);
  readSigned("trust-update", update, module);
  return module.output(module.boot.trustApply());
}
