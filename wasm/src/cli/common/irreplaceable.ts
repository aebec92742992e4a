// The files that no command writes over, even with --force, because nothing can make them again.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { bootKindOf } from "../../lib/binding/boot.js";
import { limits } from "../../lib/util/limits.js";
import { holdsPrivateKey, isFlashWithKey } from "../../lib/private-key/recognise.js";

const stateFiles = new Map([
  ["LEAFCNT\0", "a private key's counter"],
  ["LEAFREC\0", "the record of a key's used leaves"],
]);

/** Reads a regular file, up to the most that is ever parsed. */
export function startOf(path: string): Buffer {
  const descriptor = openSync(path, "r");
  try {
    const start = Buffer.alloc(Math.min(fstatSync(descriptor).size, limits.containerBytes));
    return start.subarray(0, readSync(descriptor, start));
  } finally {
    closeSync(descriptor);
  }
}

/** `isStoreUpdate` allows a trust store to be replaced by its updated version. */
export function refuseIrreplaceable(start: Buffer, isStoreUpdate = false): void {
  const never = (what: string) => new Error(`it is ${what}, which is never replaced`);
  const state = stateFiles.get(start.toString("latin1", 0, 8));
  if (state !== undefined) throw never(state);
  if (isFlashWithKey(start)) throw never("a board's flash with a private key");
  if (holdsPrivateKey(start)) throw never("a private key");
  if (!isStoreUpdate && bootKindOf(start) === "trust-store") {
    throw new Error("it exists as a trust store, which only trust apply without --out changes");
  }
}
