import {
  HBS_BENCH_HASH_BYTES,
  HBS_BENCH_MESSAGE_BYTES,
  HBS_OP_COMPRESS,
  HBS_OP_HASH,
  hbs_operation,
} from "../../generated/abi.js";
import { keysOf } from "../../lib/binding/abi.js";

export const operations = keysOf(hbs_operation);
export type Operation = keyof typeof hbs_operation;

/** The operations of a hash function, as opposed to a signature scheme. */
const primitiveCodes = { compress: HBS_OP_COMPRESS, hash: HBS_OP_HASH };
export const primitiveOperations = keysOf(primitiveCodes);

export const operationCodes = { ...hbs_operation, ...primitiveCodes };
export const allOperations = keysOf(operationCodes);
export type AnyOperation = keyof typeof operationCodes;

/** `compress` counts blocks, and has no message. */
export function messageBytesOf(operation: AnyOperation): number | undefined {
  if (operation === "compress") return undefined;
  return operation === "hash" ? HBS_BENCH_HASH_BYTES : HBS_BENCH_MESSAGE_BYTES;
}

export function isPrimitiveOperation(operation: AnyOperation): boolean {
  return primitiveOperations.some((each) => each === operation);
}
