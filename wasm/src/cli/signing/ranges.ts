import { existsSync } from "node:fs";
import type { Command } from "commander";
import { equalBytes } from "../../lib/util/bytes.js";
import { tryParse } from "../../lib/util/refusal.js";
import { type KeyState, inspectKey } from "../../lib/sign/key-info.js";
import { adoptKey, skipSignatures, splitKey } from "../../lib/sign/ranges.js";
import { fileStore } from "../../lib/stores/file/store.js";
import { readSmall } from "../common/files.js";
import { parseCount, parseIndex } from "../common/numbers.js";
import { printJson, printLine, printNote } from "../common/output.js";
import { baseOf } from "./options.js";
import { leftIn, stateJson } from "../common/words.js";

function report(keyFile: string, state: KeyState, json = false): void {
  if (json) printJson({ keyFile, ...stateJson(state) });
  else printLine(`${keyFile}: ${leftIn(state)}`);
}

/** People take BASE.pub for the public key of BASE.key, so an unrelated one is refused. */
async function requireNoOtherPublicKey(path: string, keyFile: string): Promise<void> {
  if (!existsSync(path)) return;
  const { algorithm, publicKey } = await inspectKey({ store: fileStore(keyFile) });
  const { readPublicKey } = await import("../../lib/formats/keys/public-key.js");
  const bytes = await readSmall(path, "public key");
  const found = tryParse(() => readPublicKey(bytes, { algorithm }));
  if (publicKey && !(found && equalBytes(found.publicKey, publicKey))) {
    throw new Error(
      `${path} exists, and is not the public key of ${keyFile}: choose another --out`,
    );
  }
}

const parseShare = (text: string): bigint | "all" => (text === "all" ? text : parseCount(text));

/** At least 1, so that `splitKey` says what is wrong with a key that has none. */
async function remainingIn(keyFile: string): Promise<bigint> {
  const remaining = (await inspectKey({ store: fileStore(keyFile) })).state?.remaining ?? 0n;
  return remaining > 0n ? remaining : 1n;
}

export function addSplit(program: Command): void {
  program
    .command("split")
    .description("move a key's last signatures to a new key, for a second signer or a backup")
    .requiredOption("--key <file>", "the private key, which loses them")
    .requiredOption("--count <number>", "how many signatures to move, or all", parseShare)
    .requiredOption("--out <base>", "writes BASE.key, with the same public key and passphrase")
    .option("--json", "print a JSON object for each key")
    .addHelpText(
      "after",
      "\nExample:\n  leafsign split --key release.key --count 1000 --out backup",
    )
    .action(async (flags: { key: string; count: bigint | "all"; out: string; json?: boolean }) => {
      const { key, json } = flags;
      const count = flags.count === "all" ? await remainingIn(key) : flags.count;
      const base = baseOf(flags.out);
      const out = `${base}.key`;
      await requireNoOtherPublicKey(`${base}.pub`, key);
      const { kept, moved } = await splitKey({
        store: fileStore(key),
        into: fileStore(out),
        count,
      });
      report(key, kept, json);
      report(out, moved, json);
    });
}

export function addSkip(program: Command): void {
  program
    .command("skip")
    .description("give up signature numbers that may have been used; this cannot be undone")
    .requiredOption("--key <file>", "the private key")
    .requiredOption("--to <number>", "the number of its next signature", parseCount)
    .option("--json", "print the result as a JSON object")
    .addHelpText("after", "\nExample:\n  leafsign skip --key release.key --to 5000")
    .action(async ({ key, to, json }: { key: string; to: bigint; json?: boolean }) => {
      report(key, await skipSignatures({ store: fileStore(key), to }), json);
    });
}

const vouching =
  "You vouch that no other copy of this key has used the signature numbers that it has left. " +
  "You also vouch that no other copy will use them, here or anywhere else.";

export function addAdopt(program: Command): void {
  program
    .command("adopt")
    .summary("take a stateful key into use on this machine, or bring an old copy up to date")
    .description(
      `Take a stateful key into use on this machine, or bring an old copy up to date. ${vouching}`,
    )
    .requiredOption("--key <file>", "the private key")
    .option("--from <number>", "keep only the numbers from this one on", parseIndex)
    .option("--to <number>", "keep only the numbers below this one", parseCount)
    .option("--json", "print the result as a JSON object")
    .addHelpText(
      "after",
      "\nExample:\n  leafsign adopt --key release.key\n" +
        "  leafsign adopt --key restored.key --from 5000 --to 30000",
    )
    .action(async (flags: { key: string; from?: bigint; to?: bigint; json?: boolean }) => {
      const { key, from, to, json } = flags;
      report(key, await adoptKey({ store: fileStore(key), from, to }), json);
      (json ? printNote : printLine)(vouching);
    });
}
