// Small steps on Node's file system.
import { type Stats, constants } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { basename, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "../errors.js";

export const ownerOnly = 0o600;

/** "no such file or directory", without Node's code and system call around it. */
export function systemCause(error: unknown): string {
  const errno = error instanceof Error && "errno" in error ? Number(error.errno) : 0;
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

export function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === code;
}

/** Gives `undefined` in place of the failure that has this code. */
export async function unless<Result>(
  code: string,
  step: Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await step;
  } catch (error) {
    if (hasCode(error, code)) return undefined;
    throw error;
  }
}

export async function using<Result>(
  file: FileHandle,
  use: (file: FileHandle) => Promise<Result>,
): Promise<Result> {
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

/** Refuses a pipe, a device or a file over `limit` without waiting for it or reading it. */
export async function readRegularFile(
  path: string,
  limit: number,
): Promise<{ bytes: Uint8Array; stats: Stats }> {
  return using(await open(path, constants.O_RDONLY | constants.O_NONBLOCK), async (file) => {
    const stats = await file.stat();
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > limit) throw new Error(`it has over ${limit} bytes`);
    return { bytes: await file.readFile(), stats };
  });
}

/** Makes the folder's list of names durable. Windows cannot sync a folder. */
export async function syncFolder(path: string): Promise<void> {
  if (process.platform !== "win32") await using(await open(path, "r"), (folder) => folder.sync());
}

/** By its form alone: a path that ends so can never become a file, though `resolve` hides that. */
export function namesFolder(path: string): boolean {
  return path.endsWith("/") || path.endsWith(sep) || [".", ".."].includes(basename(path));
}
