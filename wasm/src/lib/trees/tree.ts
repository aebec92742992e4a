import { HBS_OK } from "../../generated/abi.js";
import type { Engine } from "../binding/engine.js";
import { type LevelLayout, treeAt } from "../binding/layout.js";
import { encodeIndex } from "../binding/seeded-key.js";

export function cacheEntryOf(level: LevelLayout): string {
  return `v1-level-${level.depth}`;
}

/** The tree that a signature number uses at one level, as its stored subtrees end to end. */
export class Tree {
  readonly bytes: Uint8Array;
  readonly missing = new Set<number>();

  /** A subtree in `cached` is used only if the core authenticates it. */
  constructor(
    readonly engine: Engine,
    readonly level: LevelLayout,
    private readonly index: bigint,
    cached: Uint8Array | undefined,
  ) {
    this.bytes = new Uint8Array(level.subtrees * level.subtreeBytes);
    if (cached) this.bytes.set(cached.subarray(0, this.bytes.length));
    this.aim();
    for (let number = 0; number < level.subtrees; number++) {
      engine.put(this.subtree(number));
      if (engine.exports.checkSubtree(number) !== HBS_OK) this.missing.add(number);
    }
  }

  get leaves(): number {
    return 2 ** this.level.height;
  }

  get missingLeaves(): number {
    return (this.leaves / this.level.subtrees) * this.missing.size;
  }

  covers(index: bigint): boolean {
    return treeAt(this.level, index) === treeAt(this.level, this.index);
  }

  subtree(number: number): Uint8Array {
    const { subtreeBytes } = this.level;
    return this.bytes.subarray(number * subtreeBytes, (number + 1) * subtreeBytes);
  }

  /** Makes this the tree that the engine's `makeSubtree` works on. */
  aim(): void {
    this.engine.put(encodeIndex(this.index));
    this.engine.exports.selectTree(this.level.depth);
  }

  add(number: number, subtree: Uint8Array): void {
    this.subtree(number).set(subtree);
    this.missing.delete(number);
  }
}
