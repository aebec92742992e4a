import { type Command, Option } from "commander";
import { refusingTags } from "../../lib/sign/reserved-tags.js";
import { Digest } from "../../lib/binding/digest.js";
import { type KeyInfo, inspectKey } from "../../lib/sign/key-info.js";
import { type SignOptions, type Signed, type Signer, StoredSigner } from "../../lib/sign/signer.js";
import { fileStore } from "../../lib/stores/file/store.js";
import { inputFile, requireOnePipe } from "../common/files.js";
import { type ModeFlags, addModeOptions, modeOf } from "../common/mode-options.js";
import { printJson, printLine } from "../common/output.js";
import { unsaved, warnNearEnd, withSigner } from "./key-use.js";
import { threadsOption } from "./options.js";
import { type PassphraseFlags, passphraseOption } from "./passphrase.js";
import { progressBar } from "../common/progress.js";
import { signatureOutput } from "./signature-output.js";
import { Spool } from "./spool.js";
import { stateJson } from "../common/words.js";

interface Flags extends PassphraseFlags, ModeFlags {
  key: string;
  out?: string;
  digest?: string;
  deterministic?: boolean;
  threads?: number;
  force?: boolean;
  json?: boolean;
}

async function signFile(signer: Signer, path: string, flags: Flags): Promise<Signed> {
  const { deterministic, threads } = flags;
  const onProgress = progressBar("Building trees");
  const options: SignOptions = { ...modeOf(flags), deterministic, threads, onProgress };
  const file = inputFile(path, "file");
  if (flags.digest !== undefined) {
    const digest = new Digest(flags.digest);
    for await (const chunk of refusingTags(file.chunks)) digest.update(chunk);
    return signer.sign(digest.finish(), options);
  }
  if (signer.stateful) return signer.sign(() => file.chunks, options);
  if (file.size !== undefined) return signer.sign(() => inputFile(path, "file").chunks, options);
  const spool = await Spool.of(file.chunks);
  try {
    return await signer.sign(() => spool.read(), options);
  } finally {
    await spool.close();
  }
}

function report(file: string, out: string, key: KeyInfo, signed: Signed, flags: Flags): void {
  const { algorithm, research } = key;
  const { index, state } = signed;
  if (flags.json) {
    const number = index?.toString();
    printJson({
      file,
      signatureFile: out,
      algorithm,
      research,
      index: number,
      ...stateJson(state),
    });
  } else if (out !== "-" && out !== "/dev/stdout") {
    const facts = [algorithm];
    if (research) facts.push("a research set");
    if (state) facts.push(`signature number ${String(index)}`, `${state.remaining} left`);
    printLine(`${out}: signed (${facts.join(", ")})`);
  }
  warnNearEnd(flags.key, state);
}

async function run(file: string, flags: Flags): Promise<void> {
  const { out = file === "-" ? undefined : `${file}.sig`, force = false } = flags;
  if (out === undefined) throw new Error("name the signature with --out FILE");
  if (out === "-" && flags.json) throw new Error("--json and --out - both need standard output");
  requireOnePipe(file, flags.passphraseFile);
  const store = fileStore(flags.key);
  const key = await inspectKey({ store });
  const inputs = [flags.key, file, flags.passphraseFile].filter((path) => path !== undefined);
  const output = signatureOutput(out, { inputs, force });
  const signed = await withSigner(store, key, flags, async (signer) => {
    const work = { threads: flags.threads, onProgress: progressBar("Building trees") };
    const write = await output(
      async (old) => signer instanceof StoredSigner && signer.made(old, work),
    );
    const made = await signFile(signer, file, flags);
    await write(made.signature).catch((cause: unknown) => {
      throw unsaved(cause, made.state);
    });
    return made;
  });
  report(file, out, key, signed, flags);
}

export function addSign(program: Command): void {
  const command = program
    .command("sign")
    .description("make a detached signature, in the standard's bytes")
    .argument("<file>", "the file to sign, or - for standard input")
    .requiredOption("--key <file>", "the private key")
    .option("--out <file>", "the signature, or - for standard output (default: FILE.sig)")
    .option("--digest <name>", "sign this digest of the file, such as SHA2-384, as the message");
  addModeOptions(command)
    .addOption(new Option("--deterministic", "SLH-DSA, SPHINCS+: add no random bytes"))
    .addOption(passphraseOption())
    .addOption(threadsOption())
    .option("--force", "replace a file that is not this key's earlier signature")
    .option("--json", "print the result as a JSON object")
    .addHelpText(
      "after",
      "\nExample:\n  leafsign sign --key release.key --out firmware.bin.sig firmware.bin",
    )
    .action(run);
}
