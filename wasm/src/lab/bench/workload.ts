import { hbs_kernel_choice } from "../../generated/abi.js";
import { keysOf } from "../../lib/binding/abi.js";
import { type EngineHooks, EngineModule, type Traversal } from "../../lib/binding/engine.js";
import { LeafsignError } from "../../lib/util/errors.js";
import { type AnyOperation, operationCodes } from "./operations.js";

export { type Operation, operations } from "./operations.js";

export const kernelChoices = keysOf(hbs_kernel_choice);
export type KernelChoice = keyof typeof hbs_kernel_choice;

/** One benchmark. Every target runs it on the same inputs. */
export interface Workload {
  /** A parameter set, or a hash for `compress` and `hash`. */
  algorithm: string;
  operation: AnyOperation;
  runs: number;
  /** For `load` and `sign`. */
  traversal: Traversal;
  kernels: KernelChoice;
}

export type WorkloadRequest = Pick<Workload, "algorithm" | "operation"> & Partial<Workload>;

export type OnProgress = (done: number, total: number) => void;

const maxRuns = 2 ** 25;

/** An instance with a benchmark selected. */
export class BenchModule extends EngineModule {
  readonly algorithm: string;

  constructor({ algorithm, operation }: WorkloadRequest, hooks?: EngineHooks) {
    super(hooks);
    this.putName(algorithm);
    this.check(this.exports.benchSelect(operationCodes[operation]), algorithm);
    this.algorithm = this.takeName();
  }
}

/** The hashes that can be benchmarked alone. */
export function primitiveNames(): string[] {
  const engine = new EngineModule();
  const names = [];
  for (let address; (address = engine.exports.primitiveName(names.length));) {
    names.push(engine.text(address));
  }
  return names;
}

/** Whether the operation applies to the named hash or parameter set. */
export function hasOperation(request: WorkloadRequest): boolean {
  return Boolean(new BenchModule(request).exports.benchHasOperation());
}

/** Whether making its samples needs a search. The host does that search for the other targets. */
export function needsSearch(workload: Workload): boolean {
  return Boolean(new BenchModule(workload).exports.benchSearches());
}

/** Fills in the defaults and the canonical name, or throws what is wrong with the request. */
export function toWorkload(request: WorkloadRequest): Workload {
  const { operation, traversal = "bds", kernels = "tuned" } = request;
  const { algorithm, exports } = new BenchModule(request);
  if (!exports.benchHasOperation()) {
    throw new LeafsignError(
      "INVALID_ARGUMENT",
      `${algorithm} has no ${operation}: a hash has compress and hash, and a signature set the others`,
    );
  }
  const runs = request.runs ?? exports.defaultRuns();
  if (!Number.isInteger(runs) || runs < 1 || runs > maxRuns) {
    throw new LeafsignError("INVALID_ARGUMENT", `runs must be a whole number from 1 to ${maxRuns}`);
  }
  return { algorithm, operation, runs, traversal, kernels };
}
