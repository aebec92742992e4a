// Drives wasm/exports/boot.c.
import { EngineModule } from "./engine.js";
import { LeafsignError } from "../util/errors.js";

interface BootExports {
  bootWritten(): number;
  bootStatusText(status: number): number;
  bootKind(size: number): number;
  bootReservedFor(size: number, internal: boolean): number;
  bootUseKey(address: number, size: number): number;
  bootKeyId(): void;
  bootKeyEntry(kind: number): number;
  bootEntryFamily(): number;
  bootRead(kind: number, address: number, size: number): number;
  bootPath(): void;
  bootVerify(): number;
  imageHeader(version: number, loadAddress: number, address: number, size: number): number;
  imageAdmit(): number;
  imageEntry(loadAddress: number): number;
  trustOpen(address: number, size: number): number;
  trustCreate(lowestVersion: number, address: number, size: number): number;
  trustApply(): number;
  trustEntriesAreWellFormed(): number;
  updateHeader(address: number, size: number): number;
}

/** In the order of `hbs_boot_kind`. */
export const bootKinds = [undefined, "image", "trust-update", "trust-store"] as const;
export type BootKind = NonNullable<(typeof bootKinds)[number]>;
export type SignedKind = Exclude<BootKind, "trust-store">;

/** The values of `hbs_boot_status` that TypeScript tells apart. */
export const BootStatus = { ok: 0, unsupported: 9, badEntry: 23 } as const;

/** The core's verdict against a file. Its message is the phrase that a bootloader prints. */
export class Refusal extends LeafsignError {
  constructor(reason: string) {
    super("INVALID_ARGUMENT", reason);
  }
}

export const tagBytes = 16;

export class BootModule extends EngineModule {
  readonly boot = this.exports as unknown as BootExports;

  /** Copies the bytes to new memory, which lasts as long as the instance. */
  load(bytes: Uint8Array): [address: number, size: number] {
    const address = this.allocate(
      bytes.length,
      `WebAssembly has no memory for ${bytes.length} bytes`,
    );
    this.heap.set(bytes, address);
    return [address, bytes.length];
  }

  require(status: number): void {
    if (status === BootStatus.ok) return;
    const reason = this.text(this.boot.bootStatusText(status));
    throw status === BootStatus.unsupported
      ? new LeafsignError("INVALID_KEY", reason)
      : new Refusal(reason);
  }

  /** What a call with this status has written. */
  output(status: number): Uint8Array {
    this.require(status);
    return this.take(this.boot.bootWritten());
  }
}

let shared: BootModule | undefined;

/** For questions that `load` nothing. */
export function sharedModule(): BootModule {
  return (shared ??= new BootModule());
}

/** By its tag alone. */
export function bootKindOf(file: Uint8Array): BootKind | undefined {
  const module = sharedModule();
  return bootKinds[module.boot.bootKind(module.put(file.subarray(0, tagBytes)))];
}

export function requireWord(value: number, what: string): number {
  if (Number.isInteger(value) && value >= 0 && value < 2 ** 32) return value;
  throw new LeafsignError("INVALID_ARGUMENT", `${what} must be a whole number from 0 to 2^32 - 1`);
}
