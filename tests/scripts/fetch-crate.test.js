// Stand-ins for cargo and curl hand over a crate that is made here.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newMachine } from "./machine.js";

const cargo = `[ "$2" = --help ] && exit
echo "cargo $3" >> "$HOME/log"
mkdir -p "$HOME/.cargo/registry/cache/mirror"
cp "$HOME/made" "$HOME/.cargo/registry/cache/mirror/demo-1.0.crate"`;

const curl = `while [ "$1" != --output ]; do shift; done
echo "curl \${3#*/crates/}" >> "$HOME/log"
cp "$HOME/made" "$2"`;

async function withCrate(standIns) {
  const machine = newMachine(standIns, ["cp"]);
  machine.add("demo-1.0/tree/wanted", "");
  machine.add("demo-1.0/other/unwanted", "");
  const [made, out] = [join(machine.home, "made"), join(machine.home, "out")];
  await machine.run("tar", ["-czf", made, "-C", machine.home, "demo-1.0"]);
  const sha256 = createHash("sha256").update(readFileSync(made)).digest("hex");
  const fetch = (sum = sha256) =>
    machine.run("scripts/fetch-crate.sh", ["demo", "1.0", sum, out, "tree"]);
  return { fetch, out, log: machine.log };
}

const ways = [
  ["a recent cargo", { cargo, curl }, "cargo demo@1.0"],
  ["an old cargo", { cargo: "exit 101", curl }, "curl demo/demo-1.0.crate"],
  ["no cargo", { curl }, "curl demo/demo-1.0.crate"],
];

test.each(ways)("with %s, the folder is unpacked", async (_, standIns, download) => {
  const { fetch, out, log } = await withCrate(standIns);
  expect(await fetch()).toMatchObject({ status: 0 });
  expect([readdirSync(out), log()]).toEqual([["wanted"], [download]]);
});

test.each(ways)("with %s, a crate of another hash is refused", async (_, standIns) => {
  const { fetch, out } = await withCrate(standIns);
  expect(await fetch("0".repeat(64))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Cannot get the crate demo 1.0"),
  });
  expect(existsSync(out)).toBe(false);
});

test("a crate in cargo's cache is not downloaded again", async () => {
  const { fetch, log } = await withCrate({ cargo });
  expect([(await fetch()).status, (await fetch()).status]).toEqual([0, 0]);
  expect(log()).toHaveLength(1);
});
