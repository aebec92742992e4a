import { randomUUID } from "node:crypto";
import { open, realpath, stat, unlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { LeafsignError } from "../../util/errors.js";
import { ownerOnly, using } from "../../disk/files.js";

const othersBits = 0o077;

/** FAT, and Windows drives under WSL, show one mode for every file, whatever is asked for. */
async function hasModes(folder: string): Promise<boolean> {
  const probe = join(folder, `.leafsign-${randomUUID()}.probe`);
  try {
    const { mode } = await using(await open(probe, "wx", ownerOnly), (file) => file.stat());
    await unlink(probe);
    return (mode & othersBits) === 0;
  } catch {
    return true;
  }
}

/** As in ssh, a private key that other users can access is refused. */
export async function exposureOf(path: string, name: string): Promise<LeafsignError | undefined> {
  if (process.platform === "win32") return undefined;
  const { mode } = await stat(path);
  if ((mode & othersBits) === 0 || !(await hasModes(dirname(await realpath(path))))) {
    return undefined;
  }
  const shown = (mode & 0o777).toString(8);
  const message = `${name} is open to other users (its mode is ${shown}): run chmod 600 on it`;
  return new LeafsignError("KEY_EXPOSED", message);
}
