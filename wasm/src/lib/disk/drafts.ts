// An atomic read-modify-write of a file, among processes that may be paused or killed at any step.
//
// A writer creates a draft under a name that never comes back, removes every other draft, and only
// then reads the file. It commits by renaming its draft over the file, which fails if the draft is
// gone. Of any two writers, the one that lists the folder later sees the other's draft, unless that
// is committed or removed already. So no writer commits on top of a state that it has not read.
//
// Clocks and process ids only decide how long a writer waits before it removes a rival's draft.
import { createHash, randomUUID } from "node:crypto";
import { type FileHandle, link, lstat, open, readdir, rename, unlink } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hasCode, ownerOnly, retryingOnWindows, syncName, ignoreErrno, using } from "./files.js";

type Write = (draft: FileHandle) => Promise<void>;
type Install = (draftPath: string) => Promise<void>;

const firstTimeoutMilliseconds = 2000;

/** Node reports Windows's ERROR_INVALID_FUNCTION as EISDIR. */
const noLinkCodes = ["EPERM", "ENOTSUP", "ENOSYS", "EISDIR"];

async function remove(path: string): Promise<void> {
  await ignoreErrno(
    "ENOENT",
    retryingOnWindows(() => unlink(path)),
  );
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, "EPERM");
  }
}

export class Drafts {
  private readonly folder: string;
  private readonly prefix: string;
  private readonly firstSeen = new Map<string, number>();
  private losses = 0;

  /** `path` must have no symbolic link at its end. */
  constructor(private readonly path: string) {
    // Some file systems open one file under several names, which must share their drafts.
    const foldedName = basename(path).normalize("NFKC").toUpperCase().toLowerCase();
    this.folder = dirname(path);
    this.prefix = `.leafsign-${createHash("sha256").update(foldedName).digest("hex").slice(0, 12)}-`;
  }

  /** `write` reads the file and fills the draft. It is called again if its draft was removed. */
  replace(write: Write): Promise<void> {
    return this.commit(write, (draftPath) => retryingOnWindows(() => rename(draftPath, this.path)));
  }

  /** The same for a new file. It fails with EEXIST if the name is taken. */
  create(write: Write): Promise<void> {
    return this.commit(write, async (draftPath) => {
      try {
        await link(draftPath, this.path);
      } catch (error) {
        // Without hard links, as on FAT, only other writers of drafts are shut out.
        const hasNoLinks = noLinkCodes.some((code) => hasCode(error, code));
        if (!hasNoLinks || (await ignoreErrno("ENOENT", lstat(this.path)))) throw error;
        await retryingOnWindows(() => rename(draftPath, this.path));
      }
      await remove(draftPath);
    });
  }

  private async commit(write: Write, install: Install): Promise<void> {
    while (this.anyActive(await this.list()) || !(await this.tryCommit(write, install))) {
      await sleep(1 + 10 * Math.random());
    }
    await syncName(this.path);
  }

  private async tryCommit(write: Write, install: Install): Promise<boolean> {
    const name = `${this.prefix}${process.pid}-${randomUUID()}`;
    const draftPath = join(this.folder, name);
    let committed = false;
    try {
      const written = await using(await open(draftPath, "wx", ownerOnly), async (draft) => {
        const rivals = (await this.list()).filter((other) => other !== name);
        if (this.anyActive(rivals)) return false;
        for (const rival of rivals) await remove(join(this.folder, rival));
        await write(draft);
        await draft.sync();
        return true;
      });
      if (!written) return false;
      const installed = install(draftPath).then(() => true);
      committed = (await ignoreErrno("ENOENT", installed)) ?? false;
      if (!committed) this.losses++;
      return committed;
    } finally {
      // If this fails too, the next writer removes the draft.
      if (!committed) await unlink(draftPath).catch(() => undefined);
    }
  }

  private async list(): Promise<string[]> {
    return (await readdir(this.folder)).filter((name) => name.startsWith(this.prefix));
  }

  /**
   * A writer that has lost its own draft doubles its timeout, or slow writers would undo each other
   * for ever. It also stops trusting process ids, which mean nothing across containers.
   */
  private anyActive(rivals: string[]): boolean {
    const now = performance.now();
    const timeout = firstTimeoutMilliseconds * 2 ** this.losses;
    const active = rivals.filter((name) => {
      const since = this.firstSeen.get(name) ?? now;
      this.firstSeen.set(name, since);
      const pid = parseInt(name.slice(this.prefix.length), 10);
      return now - since < timeout && (this.losses > 0 || isRunning(pid));
    });
    return active.length > 0;
  }
}
