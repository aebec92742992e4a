import type { OnProgress } from "../bench/workload.js";
import { concat, fromHex, toHex, viewOf } from "../../lib/util/bytes.js";
import type { SignOptions } from "../../lib/binding/seeded-key.js";
import { LeafsignError } from "../../lib/util/errors.js";
import type { Frame } from "./frame.js";
import type { Exchange } from "./session.js";

/** Text that must stay one word of one line. */
function word(text: string): string {
  return text.replaceAll(", ", ",").replace(/[^!-~]/g, "?");
}

/**
 * The host's side of a command: it serves the inputs that the board asks for, and keeps its output.
 */
export class Transfer {
  private readonly inputs = new Map<string, Uint8Array>();
  private readonly received: Uint8Array[] = [];

  constructor(
    inputs: Record<string, Uint8Array | undefined>,
    private readonly onProgress?: OnProgress,
    private readonly mode: SignOptions = {},
  ) {
    const context = mode.context === undefined ? undefined : viewOf(mode.context, "context");
    for (const [name, bytes] of Object.entries({ ...inputs, context })) {
      if (bytes) this.inputs.set(name, bytes);
    }
  }

  exchange(verb: string, algorithm: string, answer: string, signal?: AbortSignal): Exchange {
    const { preHash, internal, deterministic } = this.mode;
    const words = [
      verb,
      word(algorithm),
      ...[...this.inputs].map(([name, bytes]) => `${name}=${bytes.length}`),
    ];
    if (preHash !== undefined) words.push(`prehash=${word(preHash)}`);
    if (internal) words.push("internal=1");
    if (deterministic && verb === "sign") words.push("deterministic=1");
    return { command: words.join(" "), answer, signal, onFrame: (frame) => this.onFrame(frame) };
  }

  onFrame(frame: Frame): string | undefined {
    if (frame.word === "need") return `data ${toHex(this.needed(frame))}`;
    if (frame.word === "progress") this.onProgress?.(frame.number("done"), frame.number("total"));
    if (frame.word === "output") {
      const bytes = fromHex(frame.text("data"));
      if (!bytes) throw new LeafsignError("BOARD_FAILED", "the board's output is not hex");
      this.received.push(bytes);
    }
    return undefined;
  }

  /** The session has checked that the lines are complete and in order. */
  output(): Uint8Array {
    return concat(this.received);
  }

  private needed(frame: Frame): Uint8Array {
    const [offset, size] = [frame.number("offset"), frame.number("bytes")];
    const chunk = this.inputs.get(frame.text("part"))?.subarray(offset, offset + size);
    if (chunk?.length !== size) {
      throw new LeafsignError("BOARD_FAILED", "the board asked for bytes that do not exist");
    }
    return chunk;
  }
}
