// Where a key's levels lie in its cache, its signatures and their numbers: wasm/exports/subtrees.c.
import { read_hbs_level_shape } from "../../generated/abi.js";
import { readStruct } from "./abi.js";
import { Engine } from "./engine.js";
import type { ParameterSet } from "./selected-set.js";

interface ByteRange {
  offset: number;
  size: number;
}

export interface LevelLayout {
  /** 0 is the top. */
  depth: number;
  height: number;
  /** The bits of a signature number that lie below this level's leaf. */
  shift: number;
  /** That each tree is stored as. */
  subtrees: number;
  subtreeBytes: number;
  /** Within a stateful key's signature. */
  oneTime: ByteRange;
  path: ByteRange;
}

function readLayout(engine: Engine): LevelLayout[] {
  const levels: LevelLayout[] = [];
  let shift = engine.set.totalHeight;
  for (let address; (address = engine.exports.levelShape(levels.length));) {
    const shape = readStruct(engine, read_hbs_level_shape, address);
    const { height, subtrees, subtreeBytes } = shape;
    shift -= height;
    const oneTime = { offset: shape.oneTimeOffset, size: shape.oneTimeBytes };
    const path = { offset: shape.pathOffset, size: shape.pathBytes };
    levels.push({ depth: levels.length, height, shift, subtrees, subtreeBytes, oneTime, path });
  }
  return levels;
}

/** Signers and audits ask at every signature, and an instance is slow to make. */
let latest: { algorithm: string; levels: LevelLayout[] } | undefined;

/** Top first. A stateless key has only its top level here, since it stores no other. */
export function layoutOf({ algorithm }: Pick<ParameterSet, "algorithm">): LevelLayout[] {
  if (latest?.algorithm !== algorithm) {
    latest = { algorithm, levels: readLayout(new Engine(algorithm)) };
  }
  return latest.levels;
}

/** The leaf that a signature uses at a level, counted across all trees of that level. */
export function leafAt(level: LevelLayout, index: bigint): bigint {
  return index >> BigInt(level.shift);
}

export function treeAt(level: LevelLayout, index: bigint): bigint {
  return leafAt(level, index) >> BigInt(level.height);
}

export function bytesAt(signature: Uint8Array, { offset, size }: ByteRange): Uint8Array {
  return signature.subarray(offset, offset + size);
}
