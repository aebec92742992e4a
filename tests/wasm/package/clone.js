// A clone with nothing built, and machines with few tools.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../support/paths.js";
import { runIn } from "./project.js";

/** npm needs a shell and git, and git needs the last three. There is no make and no compiler. */
export function nodeAlone(bin, node = process.execPath) {
  mkdirSync(bin);
  symlinkSync(node, join(bin, "node"));
  for (const tool of ["npm", "sh", "git", "sed", "basename", "uname"]) {
    const path = execFileSync("sh", ["-c", `command -v ${tool}`], { encoding: "utf8" }).trim();
    symlinkSync(path, join(bin, tool));
  }
  return { PATH: bin };
}

/** Commits the working tree as it is now into `folder`, and gives the URL to install it from. */
export async function commitCopy(folder) {
  const listing = await runIn(root, ["git", "ls-files", "-zco", "--exclude-standard"]);
  for (const file of listing.split("\0").filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, file), join(folder, file));
  }
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const step of ["init -q", "add .", "commit -qm test"]) {
    await runIn(folder, [...git, ...step.split(" ")]);
  }
  return `git+file://${folder}`;
}
