// Tells whether a key made a signature, without the message: every path ends in the key's top tree.
import { equalBytes } from "../util/bytes.js";
import { type ParameterSet, bytesAt } from "../binding/parameter-set.js";
import type { Tree } from "./tree.js";

/** As in the core's stored subtrees. */
const subtreeDepth = 5;
const tagBytes = 32;

/** Whether the signature's path has one of the nodes that are stored for `top`. */
export function passesThrough(top: Tree, set: ParameterSet, signature: Uint8Array): boolean {
  if (signature.length !== set.signatureBytes) return false;
  const { height, parts, partBytes } = top.level;
  const depth = Math.min(height, subtreeDepth);
  const n = (partBytes - tagBytes) / (2 ** depth + 1);
  // A stateless signature ends with this path.
  const path = set.stateful ? bytesAt(signature, top.level.path) : signature.subarray(-height * n);
  const floor = height - Math.log2(parts) - depth;
  const node = bytesAt(path, { offset: floor * n, size: n });
  const { bytes } = top;
  for (let start = 0; start < bytes.length; start += partBytes) {
    for (let at = start, end = start + (n << depth); at < end; at += n) {
      if (bytes[at] === node[0] && equalBytes(bytes.subarray(at, at + n), node)) return true;
    }
  }
  return false;
}
