// Keeps a signature of an arbitrary message from passing for that of an image or an update.
import { HBS_BOOT_RESERVED_BYTES } from "../../generated/abi.js";
import { concat } from "../util/bytes.js";
import { LeafsignError } from "../util/errors.js";
import { bootKindFrom, sharedModule } from "../binding/boot.js";

const startBytes = HBS_BOOT_RESERVED_BYTES;

const ownHeaders = new WeakSet();

/** A copy of a header that this package made, which a signer accepts despite its tag. */
export function asOwnHeader(header: Uint8Array): Uint8Array {
  const copy = new Uint8Array(header);
  ownHeaders.add(copy);
  return copy;
}

export function isOwnHeader(message: object): boolean {
  return ownHeaders.has(message);
}

function refuseTag(start: Uint8Array, internal: boolean): void {
  const module = sharedModule();
  const kind = bootKindFrom(module.exports.bootReservedFor(module.put(start), internal));
  if (kind === undefined) return;
  const [what, command] =
    kind === "image" ? ["an image", "image sign"] : ["a trust-store update", "trust update"];
  const message = `the message starts with the tag of ${what}, which only leafsign ${command} may sign`;
  throw new LeafsignError("INVALID_ARGUMENT", message);
}

/** Yields nothing until the start is checked, and then yields the checked copy. */
export async function* refusingTags(
  chunks: AsyncIterable<Uint8Array>,
  internal = false,
): AsyncGenerator<Uint8Array, void> {
  let start = new Uint8Array(0);
  for await (const chunk of chunks) {
    const missing = startBytes - start.length;
    if (missing > 0) {
      start = concat([start, chunk.subarray(0, missing)]);
      refuseTag(start, internal);
      if (start.length === startBytes) yield start;
    }
    if (chunk.length > missing) yield chunk.subarray(missing);
  }
  if (start.length < startBytes) yield start;
}
