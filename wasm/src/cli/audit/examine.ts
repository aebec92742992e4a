// Audits one key against the signatures in folders and files.
import { type AuditedKey, verifies } from "../../lib/audit/key.js";
import { type Entry, Ledger, type Owner, type Reuse } from "../../lib/audit/ledger.js";
import type { KeyState } from "../../lib/sign/key-info.js";
import { systemCause } from "../../lib/disk/files.js";
import { isOutOfMemory } from "../../lib/util/errors.js";
import { type Message, signsDigest, signsFile } from "./messages.js";
import { type Found, signaturesIn } from "./read.js";
import { type DiskFile, type Unread, signedFilesOf, filesUnder } from "./walk.js";

export interface Risks {
  reuses: Reuse[];
  /** Signatures whose numbers the private key takes to be unused. */
  ahead: Entry[];
}

export interface Findings {
  /** This key's, and those that may be. */
  signatures: number;
  /** Files that hold none of these. */
  skipped: number;
  certain: Risks;
  /** Among the signatures whose key is unknown. */
  possible: Risks;
  unattributed: string[];
  unread: Unread[];
  /** Some signatures have a FILE for their FILE.sig, yet none verifies. */
  isWrongKey: boolean;
}

/** A signature whose key is not known yet. */
interface Open {
  entry: Entry;
  found: Found;
  messages: Message[];
}

/** Each search reads every file. */
const mostSearches = 8;

/** This few bytes after a signature are more likely a stray line ending than its message. */
const lineEndBytes = 2;

class Examination {
  private readonly ledger = new Ledger();
  private readonly open: Open[] = [];
  private readonly files: { file: DiskFile; entries: Entry[] }[] = [];
  private readonly unread: Unread[] = [];

  constructor(
    private readonly key: AuditedKey,
    private readonly state: KeyState | undefined,
  ) {}

  async read(file: DiskFile | Unread): Promise<void> {
    if ("reason" in file) {
      this.unread.push(file);
      return;
    }
    try {
      const entries: Entry[] = [];
      for (const found of await signaturesIn(file, this.key)) {
        entries.push(await this.enter(file, found));
      }
      this.files.push({ file, entries });
    } catch (cause) {
      if (isOutOfMemory(cause)) throw cause;
      this.unread.push({ file: file.name, reason: systemCause(cause) });
    }
  }

  /** The cheaper trial goes first for all, since one success attributes many signatures. */
  async tryOwnMessages(): Promise<void> {
    for (const trial of [signsFile, signsDigest]) {
      for (const open of this.open) await this.tryMessages(trial, open, open.messages);
    }
    // A detached message may have changed since it was signed, but an embedded one has not.
    for (const { entry, found, messages } of this.open) {
      const isInside = messages.some(({ file, start }) => file.size - start > lineEndBytes);
      if (found.embedded !== undefined && isInside) this.ledger.record(entry, false);
    }
  }

  /** If the verdict depends on whose signature it is, every file is tried as its message. */
  async searchForMessages(): Promise<void> {
    const { reuses, ahead } = this.risksBy("unknown");
    const names = new Set([...reuses.flatMap((r) => r.names), ...ahead.map(({ name }) => name)]);
    const messages = this.files.map(({ file }) => ({ file, start: 0 }));
    const doubtful = this.open.filter(({ entry }) => names.has(entry.name));
    for (const open of doubtful.slice(0, mostSearches)) {
      await this.tryMessages(signsFile, open, messages);
    }
  }

  findings(): Findings {
    const { ledger } = this;
    const [own, unknown] = [ledger.entriesBy("this key"), ledger.entriesBy("unknown")];
    const isForeign = (entry: Entry) => ledger.ownerOf(entry) === "another key";
    const hasFailed = ({ entry, messages }: Open) => !isForeign(entry) && messages.length > 0;
    return {
      signatures: own.length + unknown.length,
      skipped: this.files.filter(({ entries }) => entries.every(isForeign)).length,
      certain: this.risksBy("this key"),
      possible: this.risksBy("unknown"),
      unattributed: [...new Set(unknown.map(({ name }) => name))],
      unread: this.unread,
      isWrongKey: own.length === 0 && this.open.some(hasFailed),
    };
  }

  private async enter(file: DiskFile, found: Found): Promise<Entry> {
    const { keyed, embedded } = found;
    const entry = this.ledger.add(file.name, keyed);
    if (entry.isRefuted || !this.ledger.isOpen(entry)) return entry;
    if (embedded instanceof Uint8Array) this.ledger.record(entry, verifies(keyed, embedded));
    else if (embedded !== undefined) {
      this.open.push({ entry, found, messages: [{ file, start: embedded }] });
    } else {
      const messages = (await signedFilesOf(file)).map((signed) => ({ file: signed, start: 0 }));
      this.open.push({ entry, found, messages });
    }
    return entry;
  }

  private async tryMessages(
    trial: typeof signsFile,
    open: Open,
    messages: Message[],
  ): Promise<void> {
    for (const message of messages) {
      if (!this.ledger.isOpen(open.entry)) return;
      if (await trial(open.found, message)) this.ledger.record(open.entry, true);
    }
  }

  private risksBy(owner: Owner): Risks {
    const { ledger, state } = this;
    const isAhead = ({ index }: Entry) => state && index >= state.next && index < state.end;
    return { reuses: ledger.reusesBy(owner), ahead: ledger.entriesBy(owner).filter(isAhead) };
  }
}

export async function examine(
  key: AuditedKey,
  state: KeyState | undefined,
  paths: string[],
): Promise<Findings> {
  const examination = new Examination(key, state);
  for await (const file of filesUnder(paths)) await examination.read(file);
  await examination.tryOwnMessages();
  await examination.searchForMessages();
  return examination.findings();
}
