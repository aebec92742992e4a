import type { Bytes } from "../../util/bytes.js";
import { requireNoMore } from "../../util/options.js";
import { isContainer } from "../containers/read.js";
import { inMebibytes, limits } from "../../util/limits.js";
import { unreadable } from "../../util/refusal.js";
import { decodeOne, fileBytes } from "../../text/decode.js";

/**
 * The raw bytes of a detached signature that is raw, hex, base64, a C array or PEM. Whether they
 * are a signature at all is for `verify` to say.
 *
 * @throws {LeafsignError} for text that spells no bytes, and for a container.
 */
export function readSignature(file: Bytes | string): Uint8Array {
  requireNoMore(arguments, 1);
  const given = fileBytes(file, "the signature");
  if (given.length > limits.keyOrSignatureBytes) {
    throw unreadable(
      `it is over ${inMebibytes(limits.keyOrSignatureBytes)}, so it is no signature`,
    );
  }
  const { bytes } = decodeOne(given);
  if (isContainer(bytes)) {
    throw unreadable("it is a certificate, CMS or COSE file, not a bare signature");
  }
  return bytes;
}
