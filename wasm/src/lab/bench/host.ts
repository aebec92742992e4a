// Runs workloads in WebAssembly, to time them or to get the reference that targets are checked
// against.
import { toHex } from "../../lib/util/bytes.js";
import { traversals } from "../../lib/binding/engine.js";
import { parameterSet } from "../../lib/binding/parameter-set.js";
import { LeafsignError } from "../../lib/util/errors.js";
import { build } from "../../generated/build.js";
import { isPrimitiveOperation } from "./operations.js";
import { Pass, type PassOutcome, timePasses } from "./passes.js";
import { type BenchRecord, type Platform, type Reference, checkedRecord } from "./record.js";
import { BenchModule, type OnProgress, type Workload, kernelChoices } from "./workload.js";

export type { Reference };

const digestBytes = 32;
const figureCount = 8;

class Runner extends BenchModule {
  constructor(
    private readonly workload: Workload,
    onProgress?: OnProgress,
  ) {
    super(workload, { onProgress });
    const { traversal, runs, kernels } = workload;
    const choice = kernelChoices.indexOf(kernels);
    if (!this.exports.benchPrepare(traversals.indexOf(traversal), runs, choice)) {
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

  run(pass: number): PassOutcome {
    this.check(this.exports.benchRun(pass));
    const [min = 0, sum = 0, max = 0, stackBytes = 0, workBytes = 0] = this.figures();
    return { min, sum, max, stackBytes, workBytes, digest: toHex(this.take(digestBytes)) };
  }

  /** The means of the last pass, if it was a counted one. */
  counts(): Reference["counts"] {
    const [hashCalls = 0, compressions = 0, chainSteps = 0] = this.figures()
      .slice(-3)
      .map((sum) => Math.round(sum / this.workload.runs));
    return { hashCalls, compressions, chainSteps };
  }

  private figures(): Float64Array {
    return new Float64Array(this.take(digestBytes + 8 * figureCount).buffer, digestBytes);
  }
}

/** Runs the workload on the portable kernels, counting their work. */
export function computeReference(workload: Workload, onProgress?: OnProgress): Reference {
  const runner = new Runner(workload, onProgress);
  const { digest } = runner.run(Pass.counted);
  return {
    digest,
    counts: runner.counts(),
    tries: runner.tries?.slice(),
    set: isPrimitiveOperation(workload.operation) ? undefined : parameterSet(workload.algorithm),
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
