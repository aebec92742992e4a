import { toBigInt } from "./bytes.js";

/** Reads big-endian fields in order. Past the end they come out short, and `exact` is false. */
export class Fields {
  private offset = 0;

  constructor(private readonly source: Uint8Array) {}

  get exact(): boolean {
    return this.offset === this.source.length;
  }

  bytes(size: number): Uint8Array {
    this.offset += size;
    return this.source.subarray(this.offset - size, this.offset);
  }

  bigint(size: number): bigint {
    return toBigInt(this.bytes(size));
  }

  number(size: number): number {
    return Number(this.bigint(size));
  }

  /** Bytes after a count of `size` bytes. */
  counted(size: number): Uint8Array {
    return this.bytes(this.number(size));
  }
}
