import type { BootKey } from "../../boot/key.js";
import { LeafsignError } from "../../util/errors.js";
import { type PublicKey, requireAlgorithm } from "../model/key.js";

/** A key's file can tie it to a pre-hash, which these formats never use. */
export function bootKeyOf(key: PublicKey): BootKey {
  if (key.preHash === undefined) return { ...key, algorithm: requireAlgorithm(key) };
  const message = `the key's file ties it to the pre-hash ${key.preHash}, and secure boot uses none`;
  throw new LeafsignError("KEY_MISMATCH", message);
}
