import type { Stats } from "node:fs";
import { type FileHandle, lstat, realpath } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { LeafsignError } from "../errors.js";
import { requireNoMore } from "../options.js";
import { mostKeyBytes } from "../sign/key-file.js";
import { type KeyStore, noKeyIn } from "../sign/store.js";
import { namesFolder, ownerOnly, readRegularFile, systemCause, unless } from "./disk.js";
import { Drafts } from "./drafts.js";
import { fileCache } from "./file-cache.js";

async function explained<Result>(doing: string, step: Promise<Result>): Promise<Result> {
  try {
    return await step;
  } catch (cause) {
    if (cause instanceof LeafsignError) throw cause;
    throw new LeafsignError("STORE_FAILED", `cannot ${doing}: ${systemCause(cause)}`, { cause });
  }
}

async function writeKey(file: FileHandle, key: Uint8Array): Promise<void> {
  // The umask may have taken bits away. A FAT file system has none to set.
  await unless("EPERM", file.chmod(ownerOnly));
  await file.writeFile(key);
}

async function create(path: string, key: Uint8Array): Promise<boolean> {
  if (await unless("ENOENT", lstat(path))) return false;
  const created = new Drafts(path).create((draft) => writeKey(draft, key)).then(() => true);
  return (await unless("EEXIST", created)) ?? false;
}

/** Otherwise one signature as root would lock the key's owner out. */
async function keepOwner(file: FileHandle, { uid, gid }: Stats): Promise<void> {
  if (process.geteuid?.() === 0) await unless("EPERM", file.chown(uid, gid));
}

async function update(
  path: string,
  name: string,
  change: (key: Uint8Array) => Uint8Array,
): Promise<void> {
  const real = await unless("ENOENT", realpath(path));
  if (real === undefined) throw noKeyIn(name);
  await new Drafts(real).replace(async (draft) => {
    const { bytes, stats } = await readRegularFile(real, mostKeyBytes);
    if (stats.nlink > 1) {
      throw new Error(
        `it has ${stats.nlink} hard links, and the others would keep the old state. ` +
          "Remove them, or make them symbolic links",
      );
    }
    const changed = change(bytes);
    try {
      await keepOwner(draft, stats);
      await writeKey(draft, changed);
    } finally {
      bytes.fill(0);
    }
  });
}

/**
 * The key in one file on a local file system, with its cache in the folder `path + ".cache"`.
 * Any number of processes can sign with it at once.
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
  return {
    name,
    async read() {
      const reading = unless("ENOENT", readRegularFile(absolute, mostKeyBytes));
      return (await explained(`read the key ${name}`, reading))?.bytes;
    },
    create: (key) => explained(`create the key ${name}`, create(absolute, key)),
    update: (change) => explained(`update the key ${name}`, update(absolute, name, change)),
    cache: fileCache(absolute),
  };
}
