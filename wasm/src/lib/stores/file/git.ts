// Keeps a key and its folders out of git. The rules go to the repository's own info/exclude, which
// unlike a .gitignore is not undone by a checkout, a stash or a clean.
import { appendFile, mkdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { systemCause, ignoreErrno } from "../../disk/files.js";

interface WorkTree {
  top: string;
  gitFolder: string;
}

/** By gitrepository-layout(5), because a machine with only a graphical client has no git to ask. */
async function workTreeOf(top: string): Promise<WorkTree | undefined> {
  const dotGit = join(top, ".git");
  const stats = await ignoreErrno("ENOENT", stat(dotGit));
  if (!stats) return dirname(top) === top ? undefined : workTreeOf(dirname(top));
  if (stats.isDirectory()) return { top, gitFolder: dotGit };
  const own = resolve(top, (await readFile(dotGit, "utf8")).replace(/^gitdir:/, "").trim());
  const common = await ignoreErrno("ENOENT", readFile(join(own, "commondir"), "utf8"));
  return { top, gitFolder: resolve(own, common?.trim() ?? ".") };
}

/** A path as a pattern of gitignore(5) that matches nothing else. */
function literal(path: string): string {
  const escaped = path.split(sep).map((name) => name.replace(/[\\*?[ ]/g, "\\$&"));
  return `/${escaped.join("/").replace(/[\r\n]/g, "?")}`;
}

/** Gives `false` outside a work tree. */
export async function excludeFromGit(keyPath: string): Promise<boolean> {
  const folder = await realpath(dirname(keyPath));
  const tree = await workTreeOf(folder);
  if (!tree) return false;
  const key = literal(relative(tree.top, join(folder, basename(keyPath))));
  const exclude = join(tree.gitFolder, "info", "exclude");
  try {
    const lines = ((await ignoreErrno("ENOENT", readFile(exclude, "utf8"))) ?? "").split(/\r?\n/);
    const rules = [key, `${key}.state/`, `${key}.cache/`, ".leafsign-*"];
    const missing = rules.filter((rule) => !lines.includes(rule));
    if (missing.length > 0) {
      await ignoreErrno("EEXIST", mkdir(dirname(exclude)));
      await appendFile(exclude, `\n# A private key of leafsign\n${missing.join("\n")}\n`);
    }
    return true;
  } catch (cause) {
    const message = `it is in a git work tree, and ${exclude} cannot exclude it (${systemCause(cause)})`;
    throw new Error(`${message}. Put the key in another folder`, { cause });
  }
}

/** For a new key, which is refused if git would commit it all the same. */
export async function keepOutOfGit(keyPath: string): Promise<void> {
  if (!(await excludeFromGit(keyPath))) return;
  // Loaded here, because every signature loads this file.
  const { spawnSync } = await import("node:child_process");
  const asked = ["check-ignore", "--quiet", "--", `./${basename(keyPath)}`];
  const notIgnored = 1;
  if (spawnSync("git", asked, { cwd: dirname(keyPath), stdio: "ignore" }).status === notIgnored) {
    throw new Error(
      "git tracks that name, or a .gitignore asks for it. Put the key in another folder",
    );
  }
}
