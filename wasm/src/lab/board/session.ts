// Takes turns with the board, and detects lost or garbled lines and resets.
import { type ErrorCode, LeafsignError } from "../../lib/util/errors.js";
import { stopIfCancelled } from "../../lib/util/cancel.js";
import type { Channel } from "./channel.js";
import { Frame } from "./frame.js";

const protocolVersion = 1;

export interface Timeouts {
  /** The wait for each of several hellos. A busy board sees a cancel only between leaves. */
  helloMilliseconds: number;
  /** The longest silence in an answer. Verifying eight levels of SHAKE256 W8 takes a minute. */
  silenceMilliseconds: number;
}

export const defaultTimeouts: Timeouts = { helloMilliseconds: 1500, silenceMilliseconds: 180_000 };

const helloAttempts = 10;

/** Long enough for a USB adapter to have passed on all that the board said. */
const quietMilliseconds = 40;

const errorCodes = new Map<string, ErrorCode>([
  ["algorithm", "UNKNOWN_ALGORITHM"],
  ["key", "INVALID_KEY"],
  ["argument", "INVALID_ARGUMENT"],
  ["memory", "OUT_OF_MEMORY"],
  ["cancelled", "CANCELLED"],
  ["line", "LINK_FAILED"],
]);

function linkError(message: string): LeafsignError {
  return new LeafsignError("LINK_FAILED", message);
}

export interface Exchange {
  command: string;
  /** The word of the line that carries the outcome. */
  answer: string;
  /** Gets the other lines. It returns a line to send, if the board asked for one. */
  onFrame(frame: Frame): string | undefined;
  signal?: AbortSignal | undefined;
}

export class Session {
  /** The next line's number, or `undefined` while the board's state is not known. */
  private expected: number | undefined;
  private busy = false;

  constructor(
    private readonly channel: Channel,
    private readonly timeouts: Timeouts,
  ) {}

  /** Gets each hello after the first. A board that was reset may have another clock or image. */
  onGreeted: ((hello: Frame) => void) | undefined;

  /** Brings the board to "ready" from any state, and returns its hello. */
  async greet(signal?: AbortSignal): Promise<Frame> {
    const tag = 2 + Math.floor(Math.random() * 1e9);
    for (let attempt = 0; attempt < helloAttempts; attempt++) {
      stopIfCancelled(signal);
      // A board that computes has room for one byte, so it gets no line until it says "ready".
      await this.channel.interrupt();
      if (!(await this.listen((frame) => frame.word === "ready"))) continue;
      await this.channel.drain(quietMilliseconds);
      await this.channel.send(`hello tag=${tag + attempt}`);
      const hello = await this.listen(
        (frame) =>
          frame.word === "hello" && frame.has("tag") && frame.number("tag") === tag + attempt,
      );
      if (hello) return this.accept(hello);
    }
    throw linkError(
      "the board does not answer: check that it runs the leafsign firmware, and the wiring " +
        "(adapter RX to PA2, TX to PA3, ground to ground)",
    );
  }

  private async listen(wanted: (frame: Frame) => boolean): Promise<Frame | undefined> {
    const deadline = Date.now() + this.timeouts.helloMilliseconds;
    while (Date.now() < deadline) {
      const frame = Frame.parse((await this.channel.receive(deadline - Date.now())) ?? "");
      if (frame && wanted(frame)) return frame;
    }
    return undefined;
  }

  private async accept(hello: Frame): Promise<Frame> {
    const version = hello.number("protocol");
    if (version !== protocolVersion) {
      throw linkError(
        `the board speaks protocol ${version} and this program speaks ${protocolVersion}: ` +
          "use a firmware and a package of the same release",
      );
    }
    this.expected = hello.number("seq") + 1;
    await this.next();
    return hello;
  }

  private async next(): Promise<Frame> {
    const line = await this.channel.receive(this.timeouts.silenceMilliseconds);
    if (line === undefined) throw linkError("the board stopped answering");
    const frame = Frame.parse(line);
    if (!frame) throw linkError("a line from the board was garbled: check the cable and ground");
    if (frame.word === "hello" && frame.number("tag") === 0) throw linkError("the board was reset");
    if (frame.number("seq") !== this.expected) throw linkError("a line from the board was lost");
    this.expected++;
    return frame;
  }

  /** Sends a command, and reads until the board is ready again. */
  async exchange(exchange: Exchange): Promise<Frame> {
    if (this.busy) throw new LeafsignError("INVALID_STATE", "the board is still busy");
    this.busy = true;
    try {
      // Lines that arrive between commands mean that the board was reset.
      if (this.expected === undefined || this.channel.hasUnread) {
        const hello = await this.greet(exchange.signal);
        this.onGreeted?.(hello);
      }
      const outcome = await this.converse(exchange);
      if (outcome.word === "error") {
        const code = errorCodes.get(outcome.text("code")) ?? "BOARD_FAILED";
        throw new LeafsignError(code, `the board says: ${outcome.text("message")}`);
      }
      return outcome;
    } finally {
      this.busy = false;
    }
  }

  private async converse({ command, answer, signal, ...handler }: Exchange): Promise<Frame> {
    stopIfCancelled(signal);
    // A write that fails here also ends the read below, which reports it.
    const cancel = (): void => void this.channel.interrupt().catch(() => undefined);
    try {
      const sent = this.channel.send(command);
      signal?.addEventListener("abort", cancel);
      await sent;
      let outcome: Frame | undefined;
      for (let frame = await this.next(); frame.word !== "ready"; frame = await this.next()) {
        if (frame.word === answer || frame.word === "error") {
          outcome = frame;
        } else {
          const reply = handler.onFrame(frame);
          if (reply !== undefined && !signal?.aborted) await this.channel.send(reply);
        }
      }
      if (!outcome) throw linkError(`the board sent no ${answer}`);
      return outcome;
    } catch (error) {
      this.expected = undefined;
      throw error;
    } finally {
      signal?.removeEventListener("abort", cancel);
      // A Ctrl-C that arrives after the command has ended causes an extra "ready".
      if (signal?.aborted) this.expected = undefined;
    }
  }
}
