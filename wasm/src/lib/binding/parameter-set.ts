// What follows from an algorithm's name: wasm/exports/selected.c, and the levels of parts.c.
import { Engine } from "./engine.js";

interface ByteRange {
  offset: number;
  size: number;
}

/** One level of a key's trees. A stateless key has only its top tree here. */
export interface Level {
  /** 0 is the top. */
  depth: number;
  height: number;
  /** The bits of a signature number that lie below this level's leaf. */
  shift: number;
  parts: number;
  partBytes: number;
  /** Within a stateful key's signature. */
  oneTime: ByteRange;
  path: ByteRange;
}

export interface ParameterSet {
  algorithm: string;
  stateful: boolean;
  research: boolean;
  totalHeight: number;
  seedBytes: number;
  publicKeyBytes: number;
  signatureBytes: number;
  /** Of all trees that one signature passes through. */
  signingLeaves: number;
  levels: Level[];
}

/** The fields of `hbs_level_shape`. */
type LevelShape = [number, number, number, number, number, number, number];

function readLevels(engine: Engine): Level[] {
  const levels: Level[] = [];
  let shift = engine.exports.totalHeight();
  for (let depth = 0; engine.exports.levelShape(depth); depth++) {
    const shape = engine.words(7) as LevelShape;
    const [height, parts, partBytes, oneTimeOffset, oneTimeSize, pathOffset, pathSize] = shape;
    shift -= height;
    const oneTime = { offset: oneTimeOffset, size: oneTimeSize };
    const path = { offset: pathOffset, size: pathSize };
    levels.push({ depth, height, shift, parts, partBytes, oneTime, path });
  }
  return levels;
}

/** A key's file is read at every signature, and an instance costs more than the reading. */
let latest: ParameterSet | undefined;

export function parameterSet(algorithm: string): ParameterSet {
  if (latest && latest.algorithm === algorithm) return latest;
  const engine = new Engine(algorithm);
  const { exports } = engine;
  return (latest = {
    algorithm: engine.algorithm,
    stateful: Boolean(exports.isStateful()),
    research: Boolean(exports.isResearch()),
    totalHeight: exports.totalHeight(),
    seedBytes: exports.seedBytes(),
    publicKeyBytes: exports.publicKeyBytes(),
    signatureBytes: exports.signatureBytes(),
    signingLeaves: exports.signingLeaves(),
    levels: readLevels(engine),
  });
}

/** The leaf that a signature uses at a level, counted across all trees of that level. */
export function leafAt(level: Level, index: bigint): bigint {
  return index >> BigInt(level.shift);
}

export function treeAt(level: Level, index: bigint): bigint {
  return leafAt(level, index) >> BigInt(level.height);
}

export function bytesAt(signature: Uint8Array, { offset, size }: ByteRange): Uint8Array {
  return signature.subarray(offset, offset + size);
}
