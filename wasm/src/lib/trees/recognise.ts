// Whose signature it is, without its message: every path ends in the key's one top tree.
import { equalBytes } from "../util/bytes.js";
import { type ParameterSet, bytesAt } from "../binding/parameter-set.js";
import type { Tree } from "./tree.js";

/** HBS_PART_DEPTH and HBS_PART_TAG_BYTES. */
const partDepth = 5;
const tagBytes = 32;

/** Whether the signature's path has one of the nodes that the parts of `top` keep. */
export function passesThrough(top: Tree, set: ParameterSet, signature: Uint8Array): boolean {
  if (signature.length !== set.signatureBytes) return false;
  const { height, parts, partBytes } = top.level;
  const depth = Math.min(height, partDepth);
  const n = (partBytes - tagBytes) / (2 ** depth + 1);
  // A stateless signature ends with this path.
  const path = set.stateful ? bytesAt(signature, top.level.path) : signature.subarray(-height * n);
  const floor = height - Math.log2(parts) - depth;
  const node = bytesAt(path, { offset: floor * n, size: n });
  const { bytes } = top;
  for (let part = 0; part < bytes.length; part += partBytes) {
    for (let at = part, end = part + (n << depth); at < end; at += n) {
      if (bytes[at] === node[0] && equalBytes(bytes.subarray(at, at + n), node)) return true;
    }
  }
  return false;
}
