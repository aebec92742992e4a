import { type Command, Option } from "commander";
import { checkImage } from "../../lib/boot/image.js";
import { verdictOf } from "../../lib/formats/check/boot-verdict.js";
import { requireOnePipe } from "../common/files.js";
import { parseAddress } from "../common/numbers.js";
import { Exit, printJson, printLine } from "../common/output.js";
import { readKeyFile, readStoreFile, readWhole } from "./inputs.js";
import { algorithmOption } from "./options.js";
import { factsAsJson, factsInWords } from "./report.js";

interface Flags {
  key?: string;
  store?: string;
  algorithm?: string;
  startAt?: number;
  json?: boolean;
}

async function trustedBy({ key, store, algorithm }: Flags) {
  if (key !== undefined) return { key: await readKeyFile(key, algorithm) };
  if (store !== undefined) return { store: await readStoreFile(store) };
  throw new Error("say what to trust: a public key with --key, or a trust store with --store");
}

async function run(file: string, flags: Flags): Promise<void> {
  requireOnePipe(file, flags.key, flags.store);
  const trusted = await trustedBy(flags);
  const image = await readWhole(file, "image");
  const verdict = verdictOf("image", () => checkImage(image, trusted, flags.startAt));
  const { valid } = verdict;
  process.exitCode = valid ? Exit.success : Exit.notValid;
  if (flags.json) {
    printJson({ file, valid, ...(valid ? factsAsJson(verdict) : { reason: verdict.reason }) });
  } else if (valid) printLine(`${file}: valid (${factsInWords(verdict).join(", ")})`);
  else printLine(`${file}: not valid (${verdict.reason ?? ""})`);
}

const epilogue = `
Only --store judges revocation and rollback.

Example:
  leafsign image verify --key release.pub app.img
  leafsign image verify --store trust.store --start-at 0x08020000 app.img`;

export function addImageVerify(image: Command): void {
  image
    .command("verify")
    .description("check an image against a key, or against a trust store as the bootloader does")
    .argument("<image>", "the image, or - for standard input")
    .option("--key <file>", "the public key")
    .addOption(new Option("--store <file>", "the trust store").conflicts(["key", "algorithm"]))
    .addOption(algorithmOption())
    .option("--start-at <address>", "a Cortex-M must be able to start it there", parseAddress)
    .option("--json", "print the verdict as a JSON object")
    .addHelpText("after", epilogue)
    .action(run);
}
