// A small, checksummed file in a folder of its own, which processes change atomically. The folder
// holds nothing else but drafts, so the time that a change takes depends on no other file.
import { dirname } from "node:path";
import { concat, equalBytes, fromBigInt } from "../../util/bytes.js";
import { sha256 } from "../../binding/digest.js";
import { Fields } from "../../util/fields.js";
import { sizes } from "../../private-key/key-file.js";
import { makeFolder, readRegularFile, ignoreErrno, writeOwnerOnly } from "../../disk/files.js";
import { Drafts } from "../../disk/drafts.js";

export interface StateFormat<State> {
  /** Eight characters. */
  magic: string;
  encode(state: State): Uint8Array[];
  decode(fields: Fields): State;
  /** What a damaged file counts as. */
  damaged(): State | undefined;
}

const version = 1;
const mostBytes = 16 * 1024 * 1024;

export class StateFile<State> {
  private readonly magic: Uint8Array;

  constructor(
    readonly path: string,
    private readonly format: StateFormat<State>,
  ) {
    this.magic = new TextEncoder().encode(format.magic);
  }

  async read(): Promise<State | undefined> {
    const file = await ignoreErrno("ENOENT", readRegularFile(this.path, mostBytes));
    return file && this.decode(file.bytes);
  }

  /** `change` is called again after a conflict. Resolves when its last result is durable. */
  async update(change: (state: State | undefined) => State): Promise<void> {
    await makeFolder(dirname(this.path));
    await new Drafts(this.path).replace(async (draft) => {
      const old = await ignoreErrno("ENOENT", readRegularFile(this.path, mostBytes));
      await writeOwnerOnly(draft, this.encode(change(old && this.decode(old.bytes))), old?.stats);
    });
  }

  private encode(state: State): Uint8Array {
    const body = concat([this.magic, fromBigInt(version, 2), ...this.format.encode(state)]);
    const file = concat([body, sha256(body)]);
    if (file.length > mostBytes) throw new Error(`it would have over ${mostBytes} bytes`);
    return file;
  }

  private decode(file: Uint8Array): State | undefined {
    const body = file.subarray(0, -sizes.checksum);
    const fields = new Fields(body);
    const isWhole =
      equalBytes(fields.bytes(this.magic.length), this.magic) &&
      equalBytes(sha256(body), file.subarray(body.length));
    if (!isWhole) return this.format.damaged();
    const found = fields.number(2);
    if (found !== version) {
      throw new Error(`${this.path} has format version ${found}, and needs a newer leafsign`);
    }
    const state = this.format.decode(fields);
    return fields.exact ? state : this.format.damaged();
  }
}
