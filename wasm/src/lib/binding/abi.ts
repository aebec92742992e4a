// Reads the structs and enums that generated/abi.ts describes.
import type { Pointer } from "../../generated/abi.js";

export function readStruct<Struct>(
  { heap }: { heap: Uint8Array },
  read: (view: DataView, at: number) => Struct,
  address: Pointer<NoInfer<Struct>>,
): Struct {
  return read(new DataView(heap.buffer), address);
}

export function keysOf<Key extends string>(table: Record<Key, number>): Key[] {
  return Object.keys(table) as Key[];
}

export function keyOf<Key extends string>(table: Record<Key, number>, value: number): Key {
  for (const key in table) if (table[key] === value) return key;
  throw new RangeError(`unknown code ${value}`);
}
