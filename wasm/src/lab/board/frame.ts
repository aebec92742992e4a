// The lines of docs/formats.md.
import crc32 from "crc-32";
import { LeafsignError } from "../../lib/util/errors.js";

const checksum = (text: string): string => (crc32.str(text) >>> 0).toString(16).padStart(8, "0");

/** The line with its checksum, without the line end. */
export function seal(text: string): string {
  return `${text} *${checksum(text)}`;
}

/** A line from the board. */
export class Frame {
  private constructor(
    readonly word: string,
    private readonly fields: ReadonlyMap<string, string>,
  ) {}

  /** `undefined` if the line does not match its checksum. */
  static parse(line: string): Frame | undefined {
    const text = line.slice(0, line.lastIndexOf(" *"));
    if (seal(text) !== line) return undefined;
    const fields = [...text.matchAll(/ (\w+)=(?:"([^"]*)"|(\S*))/g)].map(
      ([, key = "", quoted, plain = ""]) => [key, quoted ?? plain] as const,
    );
    return new Frame(text.split(" ", 1).join(""), new Map(fields));
  }

  has(key: string): boolean {
    return this.fields.has(key);
  }

  text(key: string): string {
    const value = this.fields.get(key);
    if (value === undefined) throw this.malformed(key);
    return value;
  }

  number(key: string): number {
    const value = this.text(key);
    if (!/^\d+$/.test(value) || !Number.isSafeInteger(Number(value))) throw this.malformed(key);
    return Number(value);
  }

  private malformed(key: string): LeafsignError {
    return new LeafsignError("LINK_FAILED", `the board's ${this.word} line has no usable ${key}`);
  }
}
