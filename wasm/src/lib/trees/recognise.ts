// Tells whether a key made a signature, without the message: every path ends in the key's top tree.
import { equalBytes } from "../util/bytes.js";
import { bytesAt } from "../binding/layout.js";
import type { ParameterSet } from "../binding/parameter-set.js";
import type { Tree } from "./tree.js";

/** As in the core's stored subtrees. */
const subtreeDepth = 5;

/** Whether the signature's path has one of the nodes that are stored for `top`. */
export function passesThrough(top: Tree, set: ParameterSet, signature: Uint8Array): boolean {
  if (signature.length !== set.signatureBytes) return false;
  const { height, subtrees, subtreeBytes } = top.level;
  const depth = Math.min(height, subtreeDepth);
  const { n } = set;
  // A stateless signature ends with this path.
  const path = set.stateful ? bytesAt(signature, top.level.path) : signature.subarray(-height * n);
  const floor = height - Math.log2(subtrees) - depth;
  const node = bytesAt(path, { offset: floor * n, size: n });
  const { bytes } = top;
  for (let start = 0; start < bytes.length; start += subtreeBytes) {
    for (let at = start, end = start + (n << depth); at < end; at += n) {
      if (bytes[at] === node[0] && equalBytes(bytes.subarray(at, at + n), node)) return true;
    }
  }
  return false;
}
