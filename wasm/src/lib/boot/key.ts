import { HBS_BOOT_ID_BYTES } from "../../generated/abi.js";
import { keyCandidateNames, setOfKey } from "../binding/inspect.js";
import { tryParse } from "../util/refusal.js";
import { toHex } from "../util/bytes.js";
import { reframeKey } from "../keys/framing.js";
import { familyNamed, isFamilyWord, isLmsOrHss } from "../keys/names.js";
import { BootModule } from "../binding/boot.js";

export interface BootKey {
  publicKey: Uint8Array;
  /** A full name or a family word. */
  algorithm: string;
}

export const idBytes = HBS_BOOT_ID_BYTES;

/** A one-level HSS key becomes bare LMS, so that each key has one id to be revoked by. */
export function asBootKey({ publicKey, algorithm }: BootKey): BootKey {
  const family = familyNamed(algorithm);
  const bare = isLmsOrHss(family) ? reframeKey(publicKey, "lms") : undefined;
  if (!bare || bare.length === publicKey.length) return { publicKey, algorithm };
  if (family === "LMS") return { publicKey: bare, algorithm };
  if (isFamilyWord(algorithm)) return { publicKey: bare, algorithm: "LMS" };
  // A name that does not fit the key is kept, for the core to refuse.
  const name = tryParse(() => setOfKey(publicKey, algorithm)) && keyCandidateNames(bare)[0];
  return name ? { publicKey: bare, algorithm: name } : { publicKey, algorithm };
}

export function useKey(module: BootModule, key: BootKey): void {
  const { publicKey, algorithm } = asBootKey(key);
  const place = module.load(publicKey);
  module.putName(algorithm);
  module.check(module.exports.bootUseKey(...place), algorithm);
}

export function keyIdOf(key: BootKey): string {
  const module = new BootModule();
  useKey(module, key);
  module.exports.bootKeyId();
  return toHex(module.take(idBytes));
}
