// A port of the Web Serial API as a link.
import { LeafsignError, messageOf } from "../../lib/util/errors.js";
import type { Link } from "./link.js";

/** What the browser's ports and the polyfill's have in common. */
export interface Port {
  readonly readable: ReadableStream<Uint8Array> | null;
  readonly writable: WritableStream<Uint8Array> | null;
  close(): Promise<void>;
}

/** A `SerialPort` of the Web Serial API. */
export interface WebSerialPort extends Port {
  open(options: { baudRate: number; bufferSize: number }): Promise<void>;
  setSignals(signals: { dataTerminalReady: boolean }): Promise<void>;
}

export const lineSettings = { baudRate: 115200, dataBits: 8, parity: "none", stopBits: 1 } as const;

/** Line noise causes a few errors. This many in a row mean that the port is broken. */
const maxErrorsInARow = 100;

const unplugged = "the cable was unplugged. Plug it in and connect again";

const ignore = (): undefined => undefined;

/** Takes over an open port. */
export class SerialLink implements Link {
  readonly emulated = false;
  private reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  private writer: WritableStreamDefaultWriter<Uint8Array> | undefined;
  private closing: Promise<void> | undefined;
  private gone = false;

  constructor(
    private readonly port: Port,
    private readonly afterClose?: () => Promise<void>,
  ) {}

  async read(): Promise<Uint8Array | undefined> {
    for (let errors = 1; !this.closing; errors++) {
      this.reader ??= this.port.readable?.getReader();
      if (!this.reader) throw new Error(unplugged);
      try {
        const { value } = await this.reader.read();
        if (value) return value;
        break;
      } catch (cause) {
        // After an overrun, a break or a framing or parity error, the port has a new stream. If
        // bytes were lost, the protocol's checksums and line numbers will tell.
        this.reader.releaseLock();
        this.reader = undefined;
        if (errors === maxErrorsInARow) {
          throw new Error(`the port keeps failing (${messageOf(cause)})`, { cause });
        }
      }
    }
    if (this.gone) throw new Error(unplugged);
    return undefined;
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (this.closing) throw new Error("the port is closed");
    // One writer for all writes, because a cancel can come while a command is on its way.
    const writer = (this.writer ??= this.port.writable?.getWriter());
    if (!writer) throw new Error(unplugged);
    try {
      await writer.write(bytes);
    } catch (error) {
      writer.releaseLock();
      this.writer = undefined;
      throw error;
    }
  }

  /** For the polyfill's port, which does not notice an unplugged cable. */
  reportUnplugged(): void {
    this.gone = true;
    void this.close();
  }

  close(): Promise<void> {
    return (this.closing ??= this.release());
  }

  /** A port refuses to close while a stream is locked. On an unplugged one any step may fail. */
  private async release(): Promise<void> {
    await this.reader?.cancel().catch(ignore);
    this.reader?.releaseLock();
    this.writer?.releaseLock();
    await this.port.close().catch(ignore);
    await this.afterClose?.().catch(ignore);
  }
}

/** The default of 255 bytes loses data: https://github.com/WICG/serial/issues/164 */
const bufferSize = 64 * 1024;

export async function openWebSerial(port: WebSerialPort): Promise<Link> {
  try {
    await port.open({ ...lineSettings, bufferSize });
  } catch (cause) {
    const message =
      "the port is busy or not yours to open. Close any terminal or tab that uses it; on " +
      `Linux, join the dialout group (${messageOf(cause)})`;
    throw new LeafsignError("LINK_FAILED", message, { cause });
  }
  // Hosts differ on DTR, and some adapters are silent without it. Others have no such line.
  await port.setSignals({ dataTerminalReady: true }).catch(() => undefined);
  return new SerialLink(port);
}
