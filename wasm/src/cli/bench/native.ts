// The other side is bench-data/native/main.c.
import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { hbs_kernel_choice, type hbs_pass, hbs_traversal } from "../../generated/abi.js";
import { operationCodes } from "../../lab/bench/operations.js";
import { type PassOutcome, timePasses } from "../../lab/bench/passes.js";
import { type BenchRecord, checkedRecord } from "../../lab/bench/record.js";
import type { Workload } from "../../lab/bench/workload.js";
import type { RunOptions } from "../../lab/board/board.js";
import { LeafsignError } from "../../lib/util/errors.js";
import { systemCause } from "../../lib/disk/files.js";
import { referenceInWorker } from "./worker.js";

interface Build {
  kernels: string;
  compiler: string;
  flags: string;
  commit: string;
}

function argumentsFor({ algorithm, operation, runs, traversal, kernels }: Workload): string[] {
  const choices = [hbs_traversal[traversal], hbs_kernel_choice[kernels]];
  return [algorithm, operationCodes[operation], runs, ...choices].map(String);
}

export async function benchNatively(
  program: string,
  chip: string,
  workload: Workload,
  options: RunOptions,
): Promise<BenchRecord> {
  const { onProgress, signal } = options;
  const reference = await referenceInWorker(workload, options);
  const child = spawn(resolve(program), argumentsFor(workload), { signal });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let complaint = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint += text));
  child.on("error", (error) => (complaint = systemCause(error)));
  // Writing fails if the program has ended. `answer` reports why it did.
  child.stdin.on("error", () => undefined);
  const ended = new Promise((done) => child.on("close", done));

  async function answer<Answer>(): Promise<Answer> {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (!line.value.startsWith("{")) throw new Error(`${program} is not the benchmark program`);
      const fields = JSON.parse(line.value) as Answer & { done?: number; total: number };
      if (fields.done === undefined) return fields;
      onProgress?.(fields.done, fields.total);
    }
    await ended;
    if (signal?.aborted) throw new LeafsignError("CANCELLED", "cancelled");
    throw new Error(`${program} failed: ${complaint.trim() || "it ended early"}`);
  }

  function runPass(pass: hbs_pass): Promise<PassOutcome> {
    child.stdin.write(Uint8Array.of(pass));
    return answer();
  }

  try {
    if (reference.tries) child.stdin.write(reference.tries);
    const { kernels, ...build } = await answer<Build>();
    const timed = await timePasses(runPass, workload.runs, reference.set !== undefined);
    const platform = { chip, runtime: "native", ...build };
    return checkedRecord(workload, { ...timed, kernels, platform }, reference);
  } finally {
    child.kill();
  }
}
