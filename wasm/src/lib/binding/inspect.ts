// What keys and signatures say of their set: wasm/exports/inspect.c. Nothing here verifies.
import {
  HBS_INVALID,
  HBS_KEY_LENGTH,
  HBS_NAME_UNKNOWN,
  HBS_OK,
  type hbs_status,
  read_hbs_index,
} from "../../generated/abi.js";
import { toBigInt } from "../util/bytes.js";
import type { LeafsignError } from "../util/errors.js";
import { readStruct } from "./abi.js";
import { type KnownSet, selectedName, selectedSet } from "./selected-set.js";
import { noSignature, readFrom, verifyModule } from "./verify-module.js";

export interface SignatureHeader {
  set: KnownSet;
  /** Whether the signature's length and type codes fit the key. */
  fits: boolean;
  /** The signature's number, if it fits a stateful key. */
  index?: bigint;
}

function inspect(publicKey: Uint8Array, signature: Uint8Array, algorithm?: string): hbs_status {
  const module = verifyModule();
  const named = algorithm !== undefined;
  if (named) module.putName(algorithm);
  const status = module.exports.inspect(named, module.put(publicKey), readFrom(signature));
  readFrom(noSignature);
  return status;
}

/** Selects the set, and returns whether the signature fits it. Throws for a bad key or name. */
function selectByKey(publicKey: Uint8Array, signature: Uint8Array, algorithm?: string): boolean {
  const status = inspect(publicKey, signature, algorithm);
  if (status !== HBS_OK && status !== HBS_INVALID) throw keyError(status, publicKey, algorithm);
  return status === HBS_OK;
}

function headerOfSelected(fits: boolean): SignatureHeader {
  const module = verifyModule();
  const set = selectedSet(module);
  if (!fits || !set.stateful) return { set, fits };
  const { bytes } = readStruct(module, read_hbs_index, module.exports.signatureIndex());
  return { set, fits, index: toBigInt(bytes) };
}

/** Calls `read` with each set selected that `next` finds. */
function collect<Item>(next: (cursor: number) => number, read: () => Item): Item[] {
  const found: Item[] = [];
  for (let cursor = next(0); cursor; cursor = next(cursor)) found.push(read());
  return found;
}

function forKeySets<Item>(publicKey: Uint8Array, read: () => Item): Item[] {
  const module = verifyModule();
  const size = module.put(publicKey);
  return collect((cursor) => module.exports.nextKeySet(cursor, size), read);
}

/** Whether a verification would take the bytes as they are. */
export function isRawKey(publicKey: Uint8Array, algorithm: string | undefined): boolean {
  // The key has passed, and the empty signature has not.
  return inspect(publicKey, noSignature, algorithm) === HBS_INVALID;
}

export function describe(
  publicKey: Uint8Array,
  signature: Uint8Array,
  algorithm?: string,
): SignatureHeader {
  return headerOfSelected(selectByKey(publicKey, signature, algorithm));
}

/** Throws for a bad key or name. */
export function setOfKey(publicKey: Uint8Array, algorithm?: string): KnownSet {
  return describe(publicKey, noSignature, algorithm).set;
}

/** The sets that a raw key could be for. */
export function keyCandidates(publicKey: Uint8Array): KnownSet[] {
  return forKeySets(publicKey, () => selectedSet(verifyModule()));
}

/** The sets that a signature could be of, by its length and headers alone. */
export function signatureCandidates(signature: Uint8Array): SignatureHeader[] {
  const { nextSignatureSet } = verifyModule().exports;
  const size = readFrom(signature);
  const found = collect(
    (cursor) => nextSignatureSet(cursor, size),
    () => headerOfSelected(true),
  );
  readFrom(noSignature);
  return found;
}

// "leafsign/verify" needs only names, and stays smaller with these two.

export function nameOfKey(
  publicKey: Uint8Array,
  algorithm?: string,
): Pick<KnownSet, "algorithm" | "family"> {
  selectByKey(publicKey, noSignature, algorithm);
  return selectedName(verifyModule());
}

export function keyCandidateNames(publicKey: Uint8Array): string[] {
  return forKeySets(publicKey, () => selectedName(verifyModule()).algorithm);
}

function keyDetail(status: hbs_status, publicKey: Uint8Array): string {
  if (status < HBS_KEY_LENGTH || status >= HBS_NAME_UNKNOWN) return "";
  const names = keyCandidateNames(publicKey);
  if (names.length > 0) return ` (this one fits ${names.join(" or ")})`;
  return status === HBS_KEY_LENGTH ? ` (this one has ${publicKey.length})` : "";
}

export function keyError(
  status: hbs_status,
  publicKey: Uint8Array,
  algorithm: string | undefined,
): LeafsignError {
  return verifyModule().error(status, algorithm, keyDetail(status, publicKey));
}
