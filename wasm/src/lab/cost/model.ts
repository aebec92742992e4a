// The core's cost model: what an operation hashes, from its parameters alone.
import {
  hbs_cost_component,
  hbs_operation,
  hbs_traversal,
  type hbs_work,
  read_hbs_cost,
} from "../../generated/abi.js";
import type { Operation } from "../bench/operations.js";
import { keyOf, keysOf, readStruct } from "../../lib/binding/abi.js";
import { EngineModule, type Traversal } from "../../lib/binding/engine.js";
import { type ParameterSet, selectSet } from "../../lib/binding/selected-set.js";
import { LeafsignError } from "../../lib/util/errors.js";

export interface Work {
  hashCalls: number;
  compressions: number;
  chainSteps: number;
}

/** The cost components. Each kind has a coefficient for each. */
export const componentNames = keysOf(hbs_cost_component).filter((name) => name !== "other");
export type Components = Record<(typeof componentNames)[number], number>;

export function componentsFrom(
  value: (name: keyof Components, index: number) => number,
): Components {
  const components = {} as Components;
  componentNames.forEach((name, i) => (components[name] = value(name, i)));
  return components;
}

export interface LevelCost {
  /**
   * Sets of one kind have the same coefficients. A kind is named after its first calibration run.
   */
  kind: string;
  min: Work;
  mean: Work;
  max: Work;
  /** The mean, split into components. All but the digits count compressions. */
  components: Components;
  /** The compressions for the message and for seeds. */
  other: number;
}

export interface CostQuestion {
  algorithm: string;
  operation: Operation;
  traversal?: Traversal | undefined;
  messageBytes?: number | undefined;
}

export interface CalibrationRun {
  algorithm: string;
  operation: Operation;
  traversal: "cache";
}

function workOf({ hashes, compressions, chainSteps }: hbs_work): Work {
  return { hashCalls: hashes, compressions, chainSteps };
}

/** One instance answers for any number of sets, one after another. */
class CostModel extends EngineModule {
  /** The explorer asks many things of each of thousands of sets, and names are slow to pass. */
  private selected: { asked: string; set: ParameterSet; kinds: string[] } | undefined;

  select(asked: string): ParameterSet {
    const { selected } = this;
    if (selected && (asked === selected.asked || asked === selected.set.algorithm)) {
      return selected.set;
    }
    this.selected = undefined;
    const set = selectSet(this, asked);
    const kinds = [];
    while (this.exports.calibrationRun(kinds.length, 0) >= 0) kinds.push(this.takeName());
    this.selected = { asked, set, kinds };
    return set;
  }

  /** One for each level of an HSS key, and otherwise one in all. */
  levels(question: Omit<CostQuestion, "algorithm">): LevelCost[] {
    const { operation, traversal = "bds", messageBytes = 32 } = question;
    if (!Number.isSafeInteger(messageBytes) || messageBytes < 0) {
      throw new LeafsignError("INVALID_ARGUMENT", "messageBytes must be a whole number");
    }
    const asked = [hbs_operation[operation], hbs_traversal[traversal]] as const;
    this.check(this.exports.costByLevel(...asked, messageBytes));
    return this.kinds().map((kind, level) => {
      const cost = readStruct(this, read_hbs_cost, this.exports.levelCost(level));
      const component = (name: keyof typeof hbs_cost_component): number =>
        cost.components[hbs_cost_component[name]] ?? NaN;
      return {
        kind,
        min: workOf(cost.min),
        mean: workOf(cost.mean),
        max: workOf(cost.max),
        components: componentsFrom(component),
        other: component("other"),
      };
    });
  }

  kinds(): string[] {
    return this.selected?.kinds ?? [];
  }

  /** The benchmarks that find the coefficients of the top level's kind. */
  calibrationRuns(): CalibrationRun[] {
    const runs: CalibrationRun[] = [];
    for (let code; (code = this.exports.calibrationRun(0, runs.length)) >= 0;) {
      const operation = keyOf(hbs_operation, code);
      runs.push({ algorithm: this.takeName(), operation, traversal: "cache" });
    }
    return runs;
  }

  portableWorkBytes(operation: Operation, traversal: Traversal): number {
    const asked = [hbs_operation[operation], hbs_traversal[traversal]] as const;
    return this.exports.portableWorkBytes(...asked) >>> 0;
  }

  messagePrimitive(): string {
    return this.text(this.exports.messagePrimitive());
  }
}

let shared: CostModel | undefined;

/** The shared model, with this set selected until the next call. */
export function modelOf(algorithm: string): { model: CostModel; set: ParameterSet } {
  shared ??= new CostModel();
  return { model: shared, set: shared.select(algorithm) };
}
