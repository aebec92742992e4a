import type { Command } from "commander";
import { toHex } from "../../lib/util/bytes.js";
import { sha256 } from "../../lib/binding/digest.js";
import { readImageOrSmall } from "../../lib/formats/verify/read-image.js";
import { inMebibytes, limits } from "../../lib/util/limits.js";
import { withFileName } from "../../lib/util/refusal.js";
import { isPrivateKey } from "../../lib/private-key/key-file.js";
import { type KeyInfo, inspectKey } from "../../lib/sign/key-info.js";
import { fileStore } from "../../lib/stores/file/store.js";
import { inputFile, readSmall } from "../common/files.js";
import { printJson, printLine } from "../common/output.js";
import { saveFile } from "../common/pending-file.js";
import { publicKeyFile } from "./public-key-file.js";
import { leftIn, stateJson } from "../common/words.js";

interface Flags {
  algorithm?: string;
  key?: string;
  savePublicKey?: string;
  json?: boolean;
}

type Row = [label: string, value: string];

interface Report {
  facts: object;
  rows: Row[];
}

function privateKeyReport(key: KeyInfo): Report {
  const { algorithm, research, encrypted, signatureBytes, publicKey, state, refusal } = key;
  const fingerprint = publicKey && toHex(sha256(publicKey));
  const life = refusal ? `refused: ${refusal.message}` : state ? leftIn(state) : "stateless";
  return {
    facts: {
      kind: "private-key",
      algorithm,
      research,
      encrypted,
      finished: publicKey !== undefined,
      signatureBytes,
      publicKey: publicKey && toHex(publicKey),
      fingerprint,
      ...(publicKey && stateJson(state)),
      refused: refusal?.code,
      reason: refusal?.message,
    },
    rows: [
      ["Kind", encrypted ? "private key, encrypted" : "private key, not encrypted"],
      ["Algorithm", research ? `${algorithm}, a research set` : algorithm],
      ["State", publicKey ? life : "unfinished: run keygen again to resume"],
      ["Signature size", `${signatureBytes} bytes`],
      ...(fingerprint === undefined ? [] : [["Fingerprint", fingerprint] satisfies Row]),
    ],
  };
}

async function inspectPrivate(path: string, bytes: Uint8Array, flags: Flags): Promise<Report> {
  bytes.fill(0);
  if (path === "-") throw new Error("name a private key's file: its count is kept beside it");
  const key = await inspectKey({ store: fileStore(path) });
  if (flags.savePublicKey !== undefined) {
    if (!key.publicKey) throw new Error(`${path} is unfinished, and has no public key yet`);
    const file = await publicKeyFile(key.algorithm, key.publicKey);
    saveFile(flags.savePublicKey, file, { inputs: [path], force: false });
  }
  return privateKeyReport(key);
}

async function inspectPublic(path: string, bytes: Uint8Array, flags: Flags): Promise<Report> {
  if (flags.savePublicKey !== undefined) {
    throw new Error(`${path} is not a private key: leafsign convert writes other files' keys`);
  }
  const key = flags.key === undefined ? undefined : await readSmall(flags.key, "key");
  const { inspectFile, rowsOf } = await import("../../lib/formats/inspect/inspect.js");
  const facts = withFileName(path, () => inspectFile(bytes, { algorithm: flags.algorithm, key }));
  return { facts, rows: rowsOf(facts) };
}

async function run(path: string, flags: Flags): Promise<void> {
  const bytes = await readImageOrSmall(inputFile(path, "file"));
  if (!bytes) {
    throw new Error(
      `${path} is over ${inMebibytes(limits.containerBytes)}, the most that is parsed`,
    );
  }
  const inspect = isPrivateKey(bytes) ? inspectPrivate : inspectPublic;
  const { facts, rows } = await inspect(path, bytes, flags);
  if (flags.json) {
    printJson({ file: path, ...facts });
    return;
  }
  const { inColumns } = await import("../common/columns.js");
  inColumns(rows).forEach(printLine);
}

export function addInspect(program: Command): void {
  program
    .command("inspect")
    .description(
      "say what a key, a signature, a container, an image or a trust store is, without verifying it",
    )
    .argument("<file>", "the file in any form, or - for standard input")
    .option("--algorithm <name>", "the set or family, for a file that fits several")
    .option("--key <file>", "a public key, which settles the set of a bare signature")
    .option("--save-public-key <file>", "write a private key's public key, as keygen does")
    .option("--json", "print the facts as a JSON object")
    .addHelpText("after", "\nExample:\n  leafsign inspect release.key")
    .action(run);
}
