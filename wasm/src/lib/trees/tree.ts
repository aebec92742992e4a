import type { Engine } from "../binding/engine.js";
import { Status } from "../binding/module.js";
import { type Level, treeAt } from "../binding/parameter-set.js";
import { encodeIndex } from "../binding/seeded-key.js";

export function cacheEntryOf(level: Level): string {
  return `v1-level-${level.depth}`;
}

/** The tree that a signature number uses at one level, as its stored subtrees end to end. */
export class Tree {
  readonly bytes: Uint8Array;
  readonly missing = new Set<number>();

  /** A subtree in `cached` is used only if the core authenticates it. */
  constructor(
    readonly engine: Engine,
    readonly level: Level,
    private readonly index: bigint,
    cached: Uint8Array | undefined,
  ) {
    this.bytes = new Uint8Array(level.parts * level.partBytes);
    if (cached) this.bytes.set(cached.subarray(0, this.bytes.length));
    this.aim();
    for (let number = 0; number < level.parts; number++) {
      engine.put(this.subtree(number));
      if (engine.exports.checkPart(number) !== Status.ok) this.missing.add(number);
    }
  }

  get leaves(): number {
    return 2 ** this.level.height;
  }

  get missingLeaves(): number {
    return (this.leaves / this.level.parts) * this.missing.size;
  }

  covers(index: bigint): boolean {
    return treeAt(this.level, index) === treeAt(this.level, this.index);
  }

  subtree(number: number): Uint8Array {
    const { partBytes } = this.level;
    return this.bytes.subarray(number * partBytes, (number + 1) * partBytes);
  }

  /** Makes this the tree that the engine's `makePart` works on. */
  aim(): void {
    this.engine.put(encodeIndex(this.index));
    this.engine.exports.aimAtTree(this.level.depth);
  }

  add(number: number, subtree: Uint8Array): void {
    this.subtree(number).set(subtree);
    this.missing.delete(number);
  }
}
