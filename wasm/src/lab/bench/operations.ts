/** In the order of `hbs_operation`. */
export const operations = ["keygen", "load", "sign", "sign-uncached", "verify"] as const;
export type Operation = (typeof operations)[number];

/** The operations of a hash function, as opposed to a signature scheme. */
export const primitiveOperations = ["compress", "hash"] as const;

/** In the order of `hbs_operation_name`. */
export const allOperations = [...operations, ...primitiveOperations] as const;
export type AnyOperation = (typeof allOperations)[number];

/** As in core/bench/bench.h. `compress` counts blocks, and has no message. */
export function messageBytesOf(operation: AnyOperation): number | undefined {
  if (operation === "compress") return undefined;
  return operation === "hash" ? 16384 : 32;
}

export function isPrimitiveOperation(operation: AnyOperation): boolean {
  return primitiveOperations.some((each) => each === operation);
}
