import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { LeafsignError } from "../../util/errors.js";
import { requireNoMore } from "../../util/options.js";
import type { CountingStore } from "../../private-key/counter.js";
import { type KeyStore, copyingStore } from "../../private-key/store.js";
import { namesFolder } from "../../disk/files.js";
import { FileCounter } from "./counter.js";
import { keyFileStore } from "./key-file.js";
import { StateFolder } from "./state-folder.js";

/**
 * The key in a file on a local file system, with its count in the folder `path + ".state"` and its
 * cache in `path + ".cache"`. Any number of processes can sign with it at once. A stateful key is
 * also held to this user's record, as on the command line.
 */
export function fileStore(path: string | URL): KeyStore {
  requireNoMore(arguments, 1);
  const name: unknown = path instanceof URL ? fileURLToPath(path) : path;
  if (typeof name !== "string" || name === "") {
    throw new LeafsignError("INVALID_ARGUMENT", "the key's path must be a string or a file URL");
  }
  if (namesFolder(name)) {
    throw new LeafsignError("INVALID_ARGUMENT", `${name} names a folder, and not a key's file`);
  }
  const absolute = resolve(name);
  const file = keyFileStore(absolute, name);
  const counter = new FileCounter(file, absolute, new StateFolder(process.env));
  return copyingStore<CountingStore>({ ...file, counter });
}
