// A passphrase comes from a file, the environment or the terminal. Never from an argument, which
// other users can see.
import { Option } from "commander";
import { LeafsignError } from "../../lib/util/errors.js";
import { readUpTo } from "../../lib/util/input-file.js";
import { requireText } from "../../lib/private-key/passphrase.js";
import { toText } from "../../lib/text/charset.js";
import { inputFile } from "../common/files.js";

export interface PassphraseFlags {
  passphraseFile?: string;
}

/** The flag and the variable that give one passphrase. */
interface Sources {
  flag: string;
  variable: string;
  prompt: string;
}

export const current: Sources = {
  flag: "--passphrase-file",
  variable: "LEAFSIGN_PASSPHRASE",
  prompt: "Passphrase:",
};

export const replacement: Sources = {
  flag: "--new-passphrase-file",
  variable: "LEAFSIGN_NEW_PASSPHRASE",
  prompt: "New passphrase:",
};

/** Text as it came, and where from. */
interface Given {
  text: string;
  source: string;
  /** The passphrase that this input gave before key format 2. Older keys are encrypted under it. */
  verbatim: string;
}

const mostFileBytes = 4096;

export function passphraseOption({ flag, variable } = current, what = "the passphrase"): Option {
  return new Option(`${flag} <file>`, `one line with ${what}, which can also be in ${variable}`);
}

async function fromFile(path: string): Promise<Given> {
  const source = `the passphrase file ${path}`;
  const bytes = await readUpTo(inputFile(path, "passphrase file"), mostFileBytes);
  if (!bytes) throw new Error(`${source} has over ${mostFileBytes} bytes`);
  const text = toText(bytes);
  return { text, source, verbatim: text.replace(/[\r\n][^]*/, "") };
}

async function given(path: string | undefined, { variable }: Sources): Promise<Given | undefined> {
  if (path !== undefined) return fromFile(path);
  const text = process.env[variable];
  // A secret that a build service lacks comes as "", which must not make a key in the clear.
  if (text === "") throw new Error(`${variable} is set, but empty`);
  return text === undefined ? undefined : { text, source: variable, verbatim: text };
}

/** `need` says why, if there is no terminal to ask at. */
async function typed(need: string, { flag, variable, prompt }: Sources): Promise<Given> {
  if (!process.stdin.isTTY) throw new Error(`${need}: use ${flag} or set ${variable}`);
  const { read } = await import("read");
  const text = await read({ prompt, silent: true, terminal: true, output: process.stderr });
  return { text, source: "what you typed", verbatim: text };
}

/** Every source must give one line of text. Its byte order mark and line end are dropped. */
function lineOf({ text, source }: Given): string {
  // First, since UTF-16 with no mark also fails the checks below, for less helpful reasons.
  if (/[^\P{Cc}\t\r\n]/u.test(text)) {
    throw new Error(`${source} has a control character: is it UTF-16 with no byte order mark?`);
  }
  requireText(text, source);
  const line = text.replace(/^\uFEFF|[\r\n]+$/g, "");
  if (line === "") throw new Error(`${source} is empty`);
  if (/[\r\n]/.test(line)) {
    throw new Error(`${source} has more than one line: it must hold the passphrase alone`);
  }
  return line;
}

export async function givenPassphrase(
  path: string | undefined,
  sources = current,
): Promise<string | undefined> {
  const found = await given(path, sources);
  return found && lineOf(found);
}

/** Asks twice, for a passphrase that a key is about to get. */
export async function askNewPassphrase(need: string, sources = current): Promise<string> {
  const passphrase = lineOf(await typed(need, sources));
  const again = await typed(need, { ...sources, prompt: "Once more:" });
  if (passphrase !== lineOf(again)) throw new Error("the passphrases differ");
  return passphrase;
}

/**
 * Calls `open` with the passphrase of an encrypted key. If that fails, the verbatim text is tried,
 * for older keys. With `toReplace`, that is tried even if the text is not a valid line.
 */
export async function withPassphrase<Result>(
  name: string,
  { passphraseFile, toReplace }: PassphraseFlags & { toReplace?: boolean },
  open: (passphrase: string) => Promise<Result>,
): Promise<Result> {
  const found =
    (await given(passphraseFile, current)) ?? (await typed(`${name} is encrypted`, current));
  let line: string;
  try {
    line = lineOf(found);
  } catch (error) {
    if (!toReplace || found.verbatim === "") throw error;
    line = found.verbatim;
  }
  try {
    return await open(line);
  } catch (error) {
    const isWrong = error instanceof LeafsignError && error.code === "WRONG_PASSPHRASE";
    if (!isWrong || line === found.verbatim) throw error;
    return open(found.verbatim);
  }
}
