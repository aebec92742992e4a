import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/paths.js";
import { scratchFile } from "../support/scratch.js";

const prefix = process.env.ARM_PREFIX ?? "arm-none-eabi-";
const folder = join(root, "build/obj/arm/core");

// An object outlives a source that was renamed.
const objects = readdirSync(folder, { recursive: true }).filter(
  (name) => name.endsWith(".o") && existsSync(join(root, "core", name.slice(0, -2))),
);

/** Links what the named symbols need of the Cortex-M4 core, and lists it as [type, name]. */
function symbolsFor(...roots) {
  const output = scratchFile("core.o");
  const keep =
    roots.length === 0 ? [] : ["--gc-sections", ...roots.flatMap((name) => ["-u", name])];
  execFileSync(`${prefix}ld`, ["-r", ...keep, ...objects, "-o", output], { cwd: folder });
  const listing = execFileSync(`${prefix}nm`, [output], { encoding: "utf8" });
  return listing
    .trim()
    .split("\n")
    .map((line) => line.trim().split(" ").slice(-2));
}

const named = (symbols, types) =>
  symbols.filter(([type]) => types.test(type)).map(([, name]) => name);

test("the core has no mutable globals, and needs only memcpy, memset and memcmp", () => {
  const symbols = symbolsFor();
  expect(named(symbols, /[bcd]/i)).toEqual([]);
  const needed = named(symbols, /U/).filter((name) => !name.startsWith("__aeabi_"));
  expect(needed.sort()).toEqual(["memcmp", "memcpy", "memset"]);
});

test.each(["lms", "xmss", "slh"])(
  "the SHA-256 verifier of %s links no signing, no other hash and no names",
  (family) => {
    const linked = named(symbolsFor("hbs_verify", `hbs_${family}_sha256_verifier`), /[tr]/i);
    expect(linked).toContain("hbs_sha256_block_thumb2");
    expect(
      linked.filter((name) =>
        /_sign(er|ing)?(_|$)|secrets|treehash|shake|keccak|sha512|gimli|chacha|blake|name/.test(
          name,
        ),
      ),
    ).toEqual([]);
  },
);

// BLAKE starts from the initial values of SHA-2, which are not the hash.
const symbolOfHash = {
  sha256: /^hbs_sha256(?!_iv)/,
  sha512: /^hbs_sha512(?!_iv)/,
  shake: /^hbs_(shake|keccak1600)/,
  gimli: /^hbs_gimli/,
  keccak800: /^hbs_keccak800/,
  chacha: /^hbs_chacha/,
  blake: /^hbs_blake/,
};

test.each([
  ["hbs_lms_sha256_signing", ["sha256"]],
  ["hbs_lms_shake256_signing", ["shake"]],
  ["hbs_lms_signing", ["sha256", "shake", "gimli", "keccak800"]],
  ["hbs_xmss_sha256_signing", ["sha256"]],
  ["hbs_xmss_sha512_signing", ["sha512"]],
  ["hbs_xmss_shake128_signing", ["shake"]],
  ["hbs_xmss_shake256_signing", ["shake"]],
  ["hbs_xmss_signing", Object.keys(symbolOfHash)],
  ["hbs_slh_sha256_signing", ["sha256"]],
  ["hbs_slh_sha512_signing", ["sha256", "sha512"]],
  ["hbs_slh_shake256_signing", ["shake"]],
  ["hbs_slh_signing", ["sha256", "sha512", "shake"]],
  ["hbs_sphincs256_signing", ["chacha", "blake"]],
])("a signer that names %s links the hashes %j and no others", (descriptor, hashes) => {
  const calls = ["hbs_signer_open", "hbs_signer_public_key", "hbs_sign", "hbs_signer_close"];
  const linked = named(symbolsFor(...calls, descriptor), /[tr]/i);
  expect(linked).toEqual(expect.arrayContaining([...calls, descriptor]));
  const isLinked = (hash) => linked.some((name) => symbolOfHash[hash].test(name));
  expect(Object.keys(symbolOfHash).filter(isLinked)).toEqual(hashes);
});

/** Each pair is an object and another whose symbol it uses. */
function usesBetweenObjects() {
  const listed = (option) =>
    execFileSync(`${prefix}nm`, ["-A", "-g", option, ...objects], { cwd: folder, encoding: "utf8" })
      .trim()
      .split("\n")
      .map((line) => [line.split(" ").at(-1), line.split(":")[0]]);
  const homes = new Map(listed("--defined-only"));
  return listed("--undefined-only")
    .filter(([symbol]) => homes.has(symbol))
    .map(([symbol, user]) => [user, homes.get(symbol)]);
}

test("no files of the core call each other in a circle", () => {
  const sort = (pairs) => spawnSync("tsort", { input: pairs.flat().join(" "), encoding: "utf8" });
  const uses = usesBetweenObjects();
  expect(sort(uses)).toMatchObject({ status: 0, stderr: "" });
  expect(sort([...uses, uses[0].toReversed()]).stderr).toMatch(/loop|cycle/);
});
