// Runs workloads in WebAssembly, to time them or to get the reference that targets are checked
// against.
import { toHex } from "../../lib/util/bytes.js";
import {
  type hbs_bench_result,
  hbs_kernel_choice,
  hbs_pass,
  hbs_traversal,
  read_hbs_bench_result,
} from "../../generated/abi.js";
import { readStruct } from "../../lib/binding/abi.js";
import { selectSet } from "../../lib/binding/selected-set.js";
import { LeafsignError } from "../../lib/util/errors.js";
import { build } from "../../generated/build.js";
import { isPrimitiveOperation } from "./operations.js";
import { type PassOutcome, timePasses } from "./passes.js";
import { type BenchRecord, type Platform, type Reference, checkedRecord } from "./record.js";
import { BenchModule, type OnProgress, type Workload } from "./workload.js";

export type { Reference };

class Runner extends BenchModule {
  constructor(
    private readonly workload: Workload,
    onProgress?: OnProgress,
  ) {
    super(workload, { onProgress });
    const { traversal, runs, kernels } = workload;
    const choice = hbs_kernel_choice[kernels];
    if (!this.exports.benchPrepare(hbs_traversal[traversal], runs, choice)) {
      const message = `${this.algorithm} needs more memory for this than WebAssembly can have`;
      throw new LeafsignError("OUT_OF_MEMORY", message);
    }
  }

  /**
   * For each run, the attempt at which its search starts. A pass overwrites it with the one that
   * succeeded.
   */
  get tries(): Uint8Array | undefined {
    const address = this.exports.benchTries() >>> 0;
    return address === 0
      ? undefined
      : this.heap.subarray(address, address + 4 * this.workload.runs);
  }

  run(pass: hbs_pass): PassOutcome {
    this.check(this.exports.benchRun(pass));
    const { min, total, max, workBytes, digest } = this.result();
    const stackBytes = this.exports.benchStackBytes();
    return { min, sum: total, max, stackBytes, workBytes, digest: toHex(digest) };
  }

  /** The means of the last pass, if it was a counted one. */
  counts(): Reference["counts"] {
    const { hashes, compressions, chainSteps } = this.result().tally;
    const mean = (sum: number): number => Math.round(sum / this.workload.runs);
    return {
      hashCalls: mean(hashes),
      compressions: mean(compressions),
      chainSteps: mean(chainSteps),
    };
  }

  private result(): hbs_bench_result {
    return readStruct(this, read_hbs_bench_result, this.exports.benchResult());
  }
}

/** Runs the workload on the portable kernels, counting their work. */
export function computeReference(workload: Workload, onProgress?: OnProgress): Reference {
  const runner = new Runner(workload, onProgress);
  const { digest } = runner.run(hbs_pass.counted);
  return {
    digest,
    counts: runner.counts(),
    tries: runner.tries?.slice(),
    set: isPrimitiveOperation(workload.operation)
      ? undefined
      : selectSet(runner, workload.algorithm),
  };
}

export async function benchInWasm(
  workload: Workload,
  host: Pick<Platform, "chip" | "runtime">,
  onProgress?: OnProgress,
): Promise<BenchRecord> {
  const reference = computeReference(workload, onProgress);
  const runner = new Runner(workload, onProgress);
  runner.tries?.set(reference.tries ?? []);
  const { compiler, flags, sources } = build;
  const figures = {
    ...(await timePasses((pass) => runner.run(pass), workload.runs, reference.set !== undefined)),
    kernels: runner.text(runner.exports.kernelsName()),
    platform: { ...host, compiler, flags, sources },
  };
  return checkedRecord(workload, figures, reference);
}
