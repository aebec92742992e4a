import { constants } from "node:fs";
import { mkdir, open, realpath } from "node:fs/promises";
import { join } from "node:path";
import type { KeyCache } from "../../private-key/store.js";
import { ownerOnly, readRegularFile, systemCause, ignoreErrno, using } from "../../disk/files.js";

/** More than the largest tree needs. */
const mostEntryBytes = 64 * 1024 * 1024;

const { O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_WRONLY } = constants;

/** A folder next to the key's real file, with a file for each entry. */
export function fileCache(keyPath: string): KeyCache {
  const findFolder = async (): Promise<string> => `${await realpath(keyPath)}.cache`;
  return {
    async get(name) {
      const path = join(await findFolder(), name);
      return (await ignoreErrno("ENOENT", readRegularFile(path, mostEntryBytes)))?.bytes;
    },
    async set(name, bytes) {
      const folder = await findFolder();
      try {
        await ignoreErrno("EEXIST", mkdir(folder, { mode: 0o700 }));
        // In place, so that a kill halfway through keeps the subtrees that were there.
        const flags = O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK;
        await using(await open(join(folder, name), flags, ownerOnly), async (file) => {
          await file.writeFile(bytes);
          await file.truncate(bytes.length);
        });
      } catch (cause) {
        throw new Error(`cannot write to ${folder}: ${systemCause(cause)}`, { cause });
      }
    },
  };
}
