// Every make target, command and flag that the manual names exists, in prose and in the examples
// that cannot run too.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { root } from "../support/paths.js";
import { commands } from "../wasm/surface/commands.js";
import { pages } from "./manual.js";

/** The words after each call of `program`, up to a comment, a redirection or another command. */
function callsOf(program) {
  const call = new RegExp(`(?:^|[|&] |npx ) *${program} ((?:\\[[^\\]\\n]*\\]|[^#|&>\\n])*)`, "gm");
  return pages.flatMap(({ path, nodesOf }) =>
    nodesOf("code", "inlineCode").flatMap(({ type, value }) => {
      const text = value.replaceAll(type === "code" ? "\\\n" : "\n", " ");
      return [...text.matchAll(call)].map(([, rest]) => ({ path, words: rest.trim().split(/ +/) }));
    }),
  );
}

test("make has the targets and variables", () => {
  // With a goal that has no rule, make prints its rules and runs nothing.
  const { stdout: rules } = spawnSync("make", ["--print-data-base", "--dry-run", "no-such-goal"], {
    cwd: root,
    env: { ...process.env, MAKEFLAGS: "" },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const recipes = [...rules.matchAll(/^(?<!# Not a target:\n)([\w./-]+):/gm)];
  const targets = new Set(recipes.map(([, target]) => target));
  const exists = (word) =>
    word.includes("=") ? rules.includes(`$(${word.split("=")[0]})`) : targets.has(word);

  const calls = callsOf("make");
  expect(calls).not.toEqual([]);
  const unknown = calls.flatMap(({ path, words }) =>
    words.filter((word) => !exists(word)).map((word) => `${path}: make ${word}`),
  );
  expect(unknown).toEqual([]);
});

/** The subcommand or the flags that the command does not have. */
function unknownIn(words, name = "leafsign") {
  const { options, commands: subcommands } = commands.get(name);
  const [first = "", ...rest] = words;
  if (subcommands.length > 0 && /^[a-z]+$/.test(first)) {
    return commands.has(`${name} ${first}`) ? unknownIn(rest, `${name} ${first}`) : [first];
  }
  const flags = ["--help", ...options.map(({ long }) => long)];
  return (words.join(" ").match(/--[a-z-]+/g) ?? []).filter((flag) => !flags.includes(flag));
}

test("leafsign has the commands and flags", () => {
  const calls = callsOf("leafsign");
  expect(calls).not.toEqual([]);
  const unknown = calls.flatMap(({ path, words }) =>
    unknownIn(words).map((word) => `${path}: ${word} in leafsign ${words.join(" ")}`),
  );
  expect(unknown).toEqual([]);
});
