// The commands that write a trust store.
import { realpathSync } from "node:fs";
import type { Command } from "commander";
import type { Change, KeyRole } from "../../lib/boot/entries.js";
import { Refusal } from "../../lib/binding/boot.js";
import { applyUpdate, createStore } from "../../lib/boot/trust.js";
import { storeFacts } from "../../lib/formats/describe/boot-facts.js";
import { readSmall, requireOnePipe } from "../common/files.js";
import { readSelfDescribingKey, readStoreFile, refusing } from "../image/inputs.js";
import { type OutputFlags, addOutputOptions } from "../image/options.js";
import { outputAt } from "../image/signing.js";
import { parseWord } from "../common/numbers.js";
import { Exit, printJson, printLine } from "../common/output.js";
import { prepareSave } from "../common/pending-file.js";
import { counted } from "../common/words.js";
import { repeatable } from "./changes.js";

interface CreateFlags extends OutputFlags {
  platformKey: string[];
  exchangeKey?: string[];
  imageKey?: string[];
  lowestVersion: number;
}

interface ApplyFlags extends Partial<OutputFlags> {
  store: string;
}

function report(file: string, store: Uint8Array, verb: string, json = false): void {
  const facts = storeFacts(store);
  const keys = facts.entries.filter(({ algorithm }) => algorithm !== undefined).length;
  const holds = `${counted(keys, "key")}, ${counted(facts.entries.length - keys, "revocation")}`;
  if (json) printJson({ file, ...facts });
  else printLine(`${file}: ${verb} (${holds})`);
}

async function create(flags: CreateFlags): Promise<void> {
  const { platformKey, exchangeKey = [], imageKey = [] } = flags;
  if (platformKey.length > 1) throw new Error("a trust store has one platform key");
  const save = outputAt(flags.out, [...platformKey, ...exchangeKey, ...imageKey], flags.force);
  const roles: [KeyRole, string[]][] = [
    ["platform-key", platformKey],
    ["exchange-key", exchangeKey],
    ["image-key", imageKey],
  ];
  const entries: Change[] = [];
  for (const [kind, paths] of roles) {
    for (const path of paths) entries.push({ kind, key: await readSelfDescribingKey(path) });
  }
  const store = refusing(`cannot make ${flags.out}`, () =>
    createStore(entries, flags.lowestVersion),
  );
  save(store);
  report(flags.out, store, "created", flags.json);
}

/** All of the updates, or none. */
async function apply(updates: string[], flags: ApplyFlags): Promise<void> {
  const { out, json } = flags;
  if (out === undefined && flags.store === "-") throw new Error("name the new store with --out");
  requireOnePipe(flags.store, ...updates);
  let store = await readStoreFile(flags.store);
  const save =
    out === undefined
      ? prepareSave(realpathSync(flags.store), {
          inputs: updates,
          force: true,
          isStoreUpdate: true,
        })
      : outputAt(out, [flags.store, ...updates], flags.force);
  for (const file of updates) {
    try {
      store = applyUpdate(store, await readSmall(file, "update"));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      process.exitCode = Exit.notValid;
      if (json) printJson({ file, valid: false, reason: error.message });
      else printLine(`${file}: refused (${error.message}), and nothing was written`);
      return;
    }
  }
  save(store);
  report(out ?? flags.store, store, "updated", json);
}

export const createExample =
  "trust create --platform-key platform.pub --exchange-key exchange.pub \\\n" +
  "    --image-key release.pub --out trust.store";

export function addCreate(trust: Command): void {
  const command = trust
    .command("create")
    .description("make the trust store that a device starts with")
    .addOption(
      repeatable("--platform-key <key>", "the root, which never changes").makeOptionMandatory(),
    )
    .addOption(repeatable("--exchange-key <key>", "may change db and dbx; can be repeated"))
    .addOption(repeatable("--image-key <key>", "db: may sign images; can be repeated"))
    .option("--lowest-version <number>", "the lowest version that boots", parseWord, 0);
  addOutputOptions(command, "the trust store", createExample).action(create);
}

export function addApply(trust: Command): void {
  trust
    .command("apply")
    .description("check updates and apply them to your copy of a store, as the bootloader does")
    .argument("<update...>", "in order")
    .requiredOption("--store <file>", "the trust store")
    .option("--out <file>", "the new store (default: it replaces the old one)")
    .option("--force", "let --out replace a file, unless it is an input, a private key or a store")
    .option("--json", "print the result as a JSON object")
    .addHelpText("after", "\nExample:\n  leafsign trust apply --store trust.store revoke.update")
    .action(apply);
}
