// Small steps on Node's file system.
import { type Stats, constants } from "node:fs";
import { type FileHandle, mkdir, open } from "node:fs/promises";
import { basename, dirname, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";
import { LeafsignError, messageOf } from "../util/errors.js";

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
export async function ignoreErrno<Result>(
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

/** Turns the system's error into "cannot `doing`: its cause". */
export async function withErrorContext<Result>(
  doing: string,
  step: Promise<Result>,
): Promise<Result> {
  try {
    return await step;
  } catch (cause) {
    if (cause instanceof LeafsignError) throw cause;
    throw new LeafsignError("STORE_FAILED", `cannot ${doing}: ${systemCause(cause)}`, { cause });
  }
}

const windowsTimeoutMilliseconds = 10_000;

/**
 * Windows refuses to replace or remove a file that a reader or a virus scanner has open, and to
 * open one that is being replaced. Both last only a moment.
 */
export async function retryingOnWindows<Result>(step: () => Promise<Result>): Promise<Result> {
  const deadline = performance.now() + windowsTimeoutMilliseconds;
  for (;;) {
    try {
      return await step();
    } catch (error) {
      const isTransient = ["EPERM", "EACCES", "EBUSY"].some((code) => hasCode(error, code));
      if (process.platform !== "win32" || !isTransient || performance.now() > deadline) throw error;
      await sleep(1 + 20 * Math.random());
    }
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
  return using(
    await retryingOnWindows(() => open(path, constants.O_RDONLY | constants.O_NONBLOCK)),
    async (file) => {
      const stats = await file.stat();
      if (!stats.isFile()) throw new Error("it is not a regular file");
      if (stats.size > limit) throw new Error(`it has over ${limit} bytes`);
      return { bytes: await file.readFile(), stats };
    },
  );
}

/** Fills a new file. It keeps the old file's `owner`, whom root would otherwise lock out. */
export async function writeOwnerOnly(
  file: FileHandle,
  bytes: Uint8Array,
  owner?: Stats,
): Promise<void> {
  if (owner && process.geteuid?.() === 0)
    await ignoreErrno("EPERM", file.chown(owner.uid, owner.gid));
  // The umask may have taken bits away. A FAT file system has none to set.
  await ignoreErrno("EPERM", file.chmod(ownerOnly));
  await file.writeFile(bytes);
}

async function syncFolder(path: string): Promise<void> {
  if (process.platform !== "win32") await using(await open(path, "r"), (folder) => folder.sync());
}

/**
 * Makes a file's new name durable. Windows has no sync of a folder, but flushing the file, which
 * needs it open for writing, also writes its metadata.
 */
export async function syncName(path: string): Promise<void> {
  if (process.platform !== "win32") await syncFolder(dirname(path));
  else await using(await retryingOnWindows(() => open(path, "r+")), (file) => file.sync());
}

/** Makes a folder durably, with any that are missing above it. Only their owner can enter them. */
export async function makeFolder(path: string): Promise<void> {
  try {
    await mkdir(path, { mode: 0o700 });
  } catch (error) {
    if (hasCode(error, "EEXIST")) return;
    if (!hasCode(error, "ENOENT") || dirname(path) === path) throw error;
    await makeFolder(dirname(path));
    await ignoreErrno("EEXIST", mkdir(path, { mode: 0o700 }));
  }
  await syncFolder(dirname(path));
}

/** Judged by the text only. Such a path can never be a file, although `resolve` hides that. */
export function namesFolder(path: string): boolean {
  return path.endsWith("/") || path.endsWith(sep) || [".", ".."].includes(basename(path));
}
