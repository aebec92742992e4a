// The `bench` command and its `result`.
import { isPrimitiveOperation } from "../bench/operations.js";
import type { Figures } from "../bench/record.js";
import type { Workload } from "../bench/workload.js";
import { LeafsignError } from "../../lib/util/errors.js";
import type { BoardInfo } from "./board.js";
import type { Frame } from "./frame.js";

export function benchCommand(workload: Workload, tries: Uint8Array | undefined): string {
  const { algorithm, operation, runs, traversal, kernels } = workload;
  const command = `bench ${algorithm} ${operation} runs=${runs} traversal=${traversal} kernels=${kernels}`;
  return tries ? `${command} tries=${tries.length}` : command;
}

/** A truncated command has no checksum, so the board accepts it as typed by a person. The
 * digest would not show that, since every traversal and kernel makes the same bytes. */
function isAnswerTo(workload: Workload, result: Frame): boolean {
  const echoed = ["algorithm", "operation", "runs", "traversal"] as const;
  return (
    echoed.every((key) => result.text(key) === String(workload[key])) &&
    (workload.kernels === "tuned" || result.text("kernels") === "portable")
  );
}

export function readResult(result: Frame, workload: Workload, info: BoardInfo): Figures {
  if (!isAnswerTo(workload, result)) {
    throw new LeafsignError(
      "LINK_FAILED",
      "a part of the command was lost on its way to the board",
    );
  }
  const { source, board, chip, clockHz, waitStates, compiler, flags, commit } = info;
  return {
    source,
    cycles: { min: result.number("min"), mean: result.number("mean"), max: result.number("max") },
    outsideHashing: isPrimitiveOperation(workload.operation) ? undefined : result.number("rest"),
    stackBytes: result.number("stack"),
    workBytes: result.number("work"),
    kernels: result.text("kernels"),
    digest: result.text("digest"),
    platform: { board, chip, clockHz, waitStates, compiler, flags, commit },
  };
}
