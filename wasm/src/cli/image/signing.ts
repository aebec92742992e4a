// The three ways to finish an image or an update: sign it here, export it, or attach a signature.
import { resolve } from "node:path";
import type { Command } from "commander";
import type { BootKey } from "../../lib/boot/key.js";
import { Refusal, type SignedKind } from "../../lib/binding/boot.js";
import {
  type Finished,
  attachSignature,
  readSigned,
  signPrepared,
  signedBytesOf,
} from "../../lib/boot/signed-file.js";
import { toHex } from "../../lib/util/bytes.js";
import { validVerdict } from "../../lib/formats/check/boot-verdict.js";
import { formatNamed } from "../../lib/formats/table/table.js";
import { withFileName } from "../../lib/util/refusal.js";
import { readSignature } from "../../lib/formats/keys/signature.js";
import { type KeyState, inspectKey } from "../../lib/sign/key-info.js";
import { fileStore } from "../../lib/stores/file/store.js";
import { readSmall, requireOnePipe } from "../common/files.js";
import { Exit, printJson, printLine, printNote } from "../common/output.js";
import { prepareSave } from "../common/pending-file.js";
import { unsaved, warnNearEnd, withSigner } from "../signing/key-use.js";
import { progressBar } from "../common/progress.js";
import { stateJson } from "../common/words.js";
import { readKeyFile, readWhole, refusing } from "./inputs.js";
import {
  type AttachFlags,
  type ExportFlags,
  type OutputFlags,
  type SignFlags,
  addOutputOptions,
  addPublicKeyOptions,
} from "./options.js";
import { factsAsJson, factsInWords } from "./report.js";

export interface Draft {
  kind: SignedKind;
  /** The files that it is made of, which no output may replace. */
  inputs: string[];
  prepare(key: BootKey): Promise<Uint8Array>;
}

/** Checks the output path now, before any work is done or any leaf is used. */
export function outputAt(
  path: string,
  inputs: string[],
  force = false,
): (bytes: Uint8Array) => void {
  requireOnePipe(...inputs);
  return prepareSave(path, { inputs, force });
}

function report(kind: SignedKind, { verified }: Finished, flags: OutputFlags, state?: KeyState) {
  const verdict = validVerdict(kind, verified);
  const facts = [...factsInWords(verdict), ...(state ? [`${state.remaining} left`] : [])];
  if (flags.json) printJson({ file: flags.out, ...factsAsJson(verdict), ...stateJson(state) });
  else printLine(`${flags.out}: signed (${facts.join(", ")})`);
  if (kind === "trust-update" && !flags.json) {
    printNote("Run trust apply before you make another, or both get the same number.");
  }
}

export async function signHere(draft: Draft, flags: SignFlags): Promise<void> {
  const { key: path, passphraseFile, deterministic, threads } = flags;
  const inputs = [...draft.inputs, path, passphraseFile].filter((input) => input !== undefined);
  const save = outputAt(flags.out, inputs, flags.force);
  const store = fileStore(path);
  const key = await inspectKey({ store });
  const { algorithm, publicKey } = key;
  if (!publicKey) throw new Error(`${path} is unfinished: run keygen again to resume`);
  const unsigned = await draft.prepare({ algorithm, publicKey });
  const options = { deterministic, threads, onProgress: progressBar("Building trees") };
  const signed = await withSigner(store, key, flags, (signer) =>
    signPrepared(draft.kind, unsigned, signer, options),
  );
  try {
    save(signed.file);
  } catch (cause) {
    throw unsaved(cause, signed.state);
  }
  report(draft.kind, signed, flags, signed.state);
  warnNearEnd(path, signed.state);
}

export async function exportToSign(draft: Draft, flags: ExportFlags): Promise<void> {
  const { out, toSign, force } = flags;
  if (resolve(out) === resolve(toSign)) throw new Error("--out and --to-sign name the same file");
  const inputs = [...draft.inputs, flags.key];
  const saveUnsigned = outputAt(out, inputs, force);
  const saveToSign = outputAt(toSign, [...inputs, out], force);
  const unsigned = await draft.prepare(await readKeyFile(flags.key, flags.algorithm));
  const message = signedBytesOf(unsigned);
  saveUnsigned(unsigned);
  saveToSign(message);
  if (flags.json) printJson({ file: out, toSignFile: toSign, message: toHex(message) });
  else printLine(`${out}: not signed yet. Have the ${message.length} bytes of ${toSign} signed`);
}

async function attach(kind: SignedKind, path: string, flags: AttachFlags): Promise<void> {
  const save = outputAt(flags.out, [path, flags.key, flags.signature], flags.force);
  const key = await readKeyFile(flags.key, flags.algorithm);
  const given = await readSmall(flags.signature, "signature");
  const signature = withFileName(flags.signature, () => readSignature(given));
  const unsigned = await readWhole(path, "file");
  const read = refusing(`${path} is no ${formatNamed(kind).name}`, () =>
    readSigned(kind, unsigned),
  );
  if (read.signature.length > 0) throw new Error(`${path} is signed already`);
  try {
    const finished = attachSignature(kind, unsigned, key, signature);
    save(finished.file);
    report(kind, finished, flags);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    process.exitCode = Exit.notValid;
    if (flags.json) printJson({ file: path, valid: false, reason: error.message });
    else printLine(`${path}: not valid with ${flags.signature} (${error.message})`);
  }
}

export function addAttach(parent: Command, kind: SignedKind, example: string): void {
  const command = parent
    .command("attach")
    .description("add an HSM's signature to what prepare made, if it is valid")
    .argument("<file>", "the unsigned file");
  addPublicKeyOptions(command).requiredOption("--signature <file>", "the signature, in any form");
  addOutputOptions(command, "the signed file", example).action((path: string, flags: AttachFlags) =>
    attach(kind, path, flags),
  );
}
