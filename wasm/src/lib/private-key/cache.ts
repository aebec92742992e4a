import { messageOf } from "../util/errors.js";
import { requireType } from "../util/options.js";
import type { KeyCache, KeyStore } from "./store.js";

export type OnWarning = (message: string) => void;

/** The store's cache with its errors ignored, as they only cost time. The first failed write warns. */
export function bestEffortCache({ cache }: KeyStore, onWarning?: OnWarning): KeyCache {
  requireType(onWarning, "function", "onWarning");
  let warn = onWarning;
  return {
    async get(name) {
      try {
        return await cache?.get(name);
      } catch {
        return undefined;
      }
    },
    async set(name, bytes) {
      try {
        await cache?.set(name, bytes);
      } catch (cause) {
        warn?.(`${messageOf(cause)}. The key is safe, but slower to open without its cache`);
        warn = undefined;
      }
    },
  };
}
