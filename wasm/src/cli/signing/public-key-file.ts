import { parameterSet } from "../../lib/binding/parameter-set.js";
import { isLmsOrHss } from "../../lib/keys/names.js";

/**
 * Raw bytes where those say what they are, and otherwise PEM, so that verifying needs no
 * --algorithm. A research set has no PEM form.
 */
export async function publicKeyFile(algorithm: string, publicKey: Uint8Array): Promise<Uint8Array> {
  const { family, research } = parameterSet(algorithm);
  if (isLmsOrHss(family) || research) return publicKey;
  const { encodePublicKey } = await import("../../lib/formats/keys/encode.js");
  return encodePublicKey({ publicKey, algorithm }, "pem");
}
