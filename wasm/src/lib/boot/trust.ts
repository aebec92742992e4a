// Trust stores and their updates.
import { HBS_BOOT_BAD_ENTRY, HBS_BOOT_OK, read_hbs_trust_store } from "../../generated/abi.js";
import { readStruct } from "../binding/abi.js";
import { concat } from "../util/bytes.js";
import { type Change, type Entry, decodeEntries, encodeEntries } from "./entries.js";
import { type BootKey, useKey } from "./key.js";
import { BootModule, Refusal, requireWord } from "../binding/boot.js";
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
  const [address, size] = module.load(file);
  module.require(module.exports.trustOpen(address, size));
  const store = readStruct(module, read_hbs_trust_store, module.exports.trustStore());
  const { lowestVersion, platformCounter, exchangeCounter } = store;
  const start = store.entries.bytes - address;
  const entries = decodeEntries(file.subarray(start, start + store.entries.size));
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
  return module.output(module.exports.trustCreate(lowest, ...module.load(encodeEntries(entries))));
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
  return concat([module.output(module.exports.updateHeader(...module.load(payload))), payload]);
}

/** This verifies nothing. */
export function readUpdate(file: Uint8Array): SignedFile & { changes: Entry[] } {
  const module = new BootModule();
  const update = readSigned("trust-update", file, module);
  module.require(module.exports.trustEntriesAreWellFormed() ? HBS_BOOT_OK : HBS_BOOT_BAD_ENTRY);
  return { ...update, changes: decodeEntries(update.payload) };
}

/** @throws {Refusal} as a bootloader would refuse the update. */
export function applyUpdate(store: Uint8Array, update: Uint8Array): Uint8Array {
  const module = new BootModule();
  readStore(store, module);
  readSigned("trust-update", update, module);
  return module.output(module.exports.trustApply());
}
