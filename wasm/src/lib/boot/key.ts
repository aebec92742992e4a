import { toHex } from "../util/bytes.js";
import { reframeKey } from "../keys/framing.js";
import { isLmsOrHss } from "../keys/names.js";
import { BootModule } from "../binding/boot.js";

export interface BootKey {
  publicKey: Uint8Array;
  /** A full name or a family word. */
  algorithm: string;
}

export const idBytes = 32;

/** A one-level HSS key becomes bare LMS, so that each key has one id to be revoked by. */
export function asBootKey({ publicKey, algorithm }: BootKey): BootKey {
  const bare = isLmsOrHss(algorithm) ? reframeKey(publicKey, "lms") : undefined;
  if (!bare || bare.length === publicKey.length) return { publicKey, algorithm };
  return { publicKey: bare, algorithm: algorithm.replace(/^hss/i, "LMS") };
}

export function useKey(module: BootModule, key: BootKey): void {
  const { publicKey, algorithm } = asBootKey(key);
  const place = module.load(publicKey);
  module.putName(algorithm);
  module.check(module.boot.bootUseKey(...place), algorithm);
}

export function keyIdOf(key: BootKey): string {
  const module = new BootModule();
  useKey(module, key);
  module.boot.bootKeyId();
  return toHex(module.take(idBytes));
}
