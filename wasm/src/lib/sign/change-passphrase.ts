import { equalBytes } from "../util/bytes.js";
import { LeafsignError } from "../util/errors.js";
import { requireKnown, requireNoMore, requireObject } from "../util/options.js";
import { requirePrivate } from "../private-key/counter.js";
import { checkPassphrase, openSeed, sealSeed } from "../private-key/passphrase.js";
import { type KeyStore, requireStore } from "../private-key/store.js";
import { changeKey, readKey, requireFinished } from "../private-key/stored-key.js";

/**
 * Encrypts a key under `newPassphrase`, or with `null` stores it in the clear. `passphrase` is the
 * one that it has now, if any. Its signatures and its count stay as they are.
 */
export async function changePassphrase(options: {
  store: KeyStore;
  passphrase?: string | undefined;
  newPassphrase: string | null;
}): Promise<void> {
  requireNoMore(arguments, 1);
  requireObject(options, "pass one object, such as { store, passphrase, newPassphrase }");
  requireKnown(options, ["store", "passphrase", "newPassphrase"]);
  const { store, passphrase, newPassphrase } = options;
  requireStore(store);
  checkPassphrase(passphrase);
  // An unset variable must not decrypt the key, so `undefined` is refused.
  if (newPassphrase !== null) checkPassphrase(newPassphrase || "");

  const key = await readKey(store);
  let seed: Uint8Array<ArrayBuffer> | undefined;
  try {
    requireFinished(store, key);
    await requirePrivate(store);
    seed = await openSeed(key, passphrase, store.name);
    const { encryption, secret } = await sealSeed(key, seed, newPassphrase ?? undefined);
    await changeKey(store, key.range.id, (stored) => {
      if (equalBytes(stored.secret, key.secret)) return { ...stored, encryption, secret };
      throw new LeafsignError("INVALID_STATE", `${store.name} has just got another passphrase`);
    });
  } finally {
    seed?.fill(0);
    key.secret.fill(0);
  }
}
