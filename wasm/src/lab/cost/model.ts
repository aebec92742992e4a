// The core's cost model: what an operation hashes, from its parameters alone.
import { type Operation, operations } from "../bench/operations.js";
import { EngineModule, type Traversal, traversals } from "../../lib/binding/engine.js";
import { LeafsignError } from "../../lib/util/errors.js";

export interface Work {
  hashCalls: number;
  compressions: number;
  chainSteps: number;
}

/**
 * The cost components. Each kind has a coefficient for each. They are in the order of `hbs_part`.
 */
export const componentNames = ["steps", "secrets", "ends", "nodes", "digits"] as const;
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

const doublesPerLevel = 15;

/** One instance answers for any number of sets, one after another. */
class CostModel extends EngineModule {
  declare readonly exports: EngineModule["exports"] & {
    portableWorkBytes(operation: number, traversal: number): number;
    outline(): number;
  };

  /** The explorer asks many things of each of thousands of sets, and names are slow to pass. */
  private selected: { asked: string; algorithm: string; kinds: string[] } | undefined;

  /** Returns the canonical name. */
  select(asked: string): string {
    const { selected } = this;
    if (selected && (asked === selected.asked || asked === selected.algorithm)) {
      return selected.algorithm;
    }
    this.selected = undefined;
    this.putName(asked);
    this.check(this.exports.select(), asked);
    const algorithm = this.takeName();
    const kinds = [];
    while (this.exports.costProbe(kinds.length, 0) >= 0) kinds.push(this.takeName());
    this.selected = { asked, algorithm, kinds };
    return algorithm;
  }

  /** One for each level of an HSS key, and otherwise one in all. */
  levels(question: Omit<CostQuestion, "algorithm">): LevelCost[] {
    const { operation, traversal = "bds", messageBytes = 32 } = question;
    if (!Number.isSafeInteger(messageBytes) || messageBytes < 0) {
      throw new LeafsignError("INVALID_ARGUMENT", "messageBytes must be a whole number");
    }
    const asked = [operations.indexOf(operation), traversals.indexOf(traversal)] as const;
    this.check(this.exports.costByLevel(...asked, messageBytes));
    const doubles = new Float64Array(this.take(8 * doublesPerLevel * this.kinds().length).buffer);
    return this.kinds().map((kind, level) => {
      const at = (i: number): number => doubles[level * doublesPerLevel + i] ?? NaN;
      const work = (i: number): Work => ({
        hashCalls: at(i),
        compressions: at(i + 1),
        chainSteps: at(i + 2),
      });
      const components = componentsFrom((_, i) => at(9 + i));
      return { kind, min: work(0), mean: work(3), max: work(6), components, other: at(14) };
    });
  }

  kinds(): string[] {
    return this.selected?.kinds ?? [];
  }

  /** The benchmarks that find the coefficients of the top level's kind. */
  calibrationRuns(): CalibrationRun[] {
    const runs: CalibrationRun[] = [];
    for (let operation; (operation = operations[this.exports.costProbe(0, runs.length)]);) {
      runs.push({ algorithm: this.takeName(), operation, traversal: "cache" });
    }
    return runs;
  }

  portableWorkBytes(operation: Operation, traversal: Traversal): number {
    const asked = [operations.indexOf(operation), traversals.indexOf(traversal)] as const;
    return this.exports.portableWorkBytes(...asked) >>> 0;
  }

  messagePrimitive(): string {
    return this.text(this.exports.messagePrimitive());
  }
}

let shared: CostModel | undefined;

/** The shared model, with this set selected until the next call. */
export function modelOf(algorithm: string): { model: CostModel; algorithm: string } {
  shared ??= new CostModel();
  return { model: shared, algorithm: shared.select(algorithm) };
}
