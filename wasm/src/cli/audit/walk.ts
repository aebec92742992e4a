// Lists files by the bytes of their names, which need not be UTF-8. Node's recursive listing cannot
// do that, and it fails as a whole at the first folder that it cannot read.
import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { sep } from "node:path";
import { systemCause } from "../../lib/disk/files.js";

export interface DiskFile {
  path: Buffer;
  /** For people. */
  name: string;
  size: number;
}

export interface Unread {
  file: string;
  reason: string;
}

function nameOf(path: Buffer): string {
  if (isUtf8(path)) return path.toString();
  const escape = (byte: string) => `\\x${byte.charCodeAt(0).toString(16)}`;
  return path.toString("latin1").replace(/[\x80-\xff]/g, escape);
}

/** Not `path.join`, which would take `link/..` for the link's own folder. */
function within(folder: Buffer, name: Buffer): Buffer {
  const text = folder.toString("latin1");
  if (text === ".") return name;
  const isClosed = text.endsWith("/") || text.endsWith(sep);
  return Buffer.concat([folder, Buffer.from(isClosed ? "" : sep), name]);
}

async function* filesAt(
  path: Buffer,
  seen: Set<string>,
  isNamed: boolean,
): AsyncGenerator<DiskFile | Unread> {
  const name = nameOf(path);
  let names: Buffer[] = [];
  try {
    const stats = await stat(path, { bigint: true });
    // Some network drives give every file the number 0.
    const identity = stats.ino === 0n ? name : `${stats.dev}:${stats.ino}`;
    if (seen.has(identity)) return;
    seen.add(identity);
    if (stats.isDirectory()) names = await readdir(path, "buffer");
    else if (stats.isFile()) yield { path, name, size: Number(stats.size) };
    else if (isNamed) yield { file: name, reason: "it is not a regular file" };
  } catch (cause) {
    yield { file: name, reason: systemCause(cause) };
  }
  for (const child of names.sort((a, b) => a.compare(b))) {
    yield* filesAt(within(path, child), seen, false);
  }
}

/** Every regular file at or under the paths, once. Symbolic links are followed. */
export async function* filesUnder(paths: string[]): AsyncGenerator<DiskFile | Unread> {
  const seen = new Set<string>();
  for (const path of paths) yield* filesAt(Buffer.from(path), seen, true);
}

/** FILE for FILE.sig, and for FILE.sig.hex too. */
export async function signedFilesOf(file: DiskFile): Promise<DiskFile[]> {
  const end = /\.[^./\\]*$/.exec(file.path.toString("latin1"))?.index;
  if (!end) return [];
  const path = file.path.subarray(0, end);
  const stats = await stat(path).catch(() => undefined);
  const shorter = { path, name: nameOf(path), size: stats?.size ?? 0 };
  return [...(stats?.isFile() ? [shorter] : []), ...(await signedFilesOf(shorter))];
}

export function chunksOf({ path, size }: DiskFile, start = 0): AsyncIterable<Uint8Array> {
  const highWaterMark = Math.min(Math.max(size, 4096), 1024 * 1024);
  return createReadStream(path, { start, highWaterMark }) as AsyncIterable<Buffer>;
}
