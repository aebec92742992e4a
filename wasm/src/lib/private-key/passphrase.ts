// Encrypts a key's seed, with the platform's WebCrypto.
import { randomBytes } from "../util/bytes.js";
import { LeafsignError } from "../util/errors.js";
import { type Encryption, type KeyFile, encodeHeader, sizes } from "./key-file.js";

/** OWASP's figure for PBKDF2-HMAC-SHA256. A file stores its own. */
const iterations = 600_000;

type Sealed = Pick<KeyFile, "set" | "publicKey" | "encryption" | "secret">;

export function checkPassphrase(passphrase: unknown): void {
  if (passphrase !== undefined && (typeof passphrase !== "string" || passphrase === "")) {
    throw new LeafsignError("INVALID_ARGUMENT", "a passphrase must be a string, and not empty");
  }
}

/** All invalid bytes and lone surrogates become U+FFFD, so different passphrases would collide. */
export function requireText(passphrase: string, source = "the passphrase"): void {
  if (!/[\uFFFD\p{Cs}]/u.test(passphrase)) return;
  const message = `${source} is not UTF-8 or other valid Unicode, so other passphrases would match it too`;
  throw new LeafsignError("INVALID_ARGUMENT", message);
}

async function cipherKey(passphrase: string, encryption: Encryption): Promise<CryptoKey> {
  // Keyboards differ in how they compose an accent.
  const text = new TextEncoder().encode(passphrase.normalize("NFC"));
  const { iterations, salt } = encryption;
  return crypto.subtle.deriveKey(
    { name: "PBKDF2", hash: "SHA-256", iterations, salt: salt.slice() },
    await crypto.subtle.importKey("raw", text, "PBKDF2", false, ["deriveKey"]),
    { name: "AES-GCM", length: 256 },
    false,
    ["encrypt", "decrypt"],
  );
}

function cipher(key: Pick<KeyFile, "set" | "publicKey">, { nonce }: Encryption): AesGcmParams {
  return { name: "AES-GCM", iv: nonce.slice(), additionalData: encodeHeader(key) };
}

export async function sealSeed(
  key: Pick<KeyFile, "set" | "publicKey">,
  seed: Uint8Array<ArrayBuffer>,
  passphrase: string | undefined,
): Promise<Sealed> {
  if (passphrase === undefined) return { ...key, encryption: undefined, secret: seed };
  requireText(passphrase);
  const encryption = { iterations, salt: randomBytes(sizes.salt), nonce: randomBytes(sizes.nonce) };
  const aesKey = await cipherKey(passphrase, encryption);
  const secret = await crypto.subtle.encrypt(cipher(key, encryption), aesKey, seed);
  return { ...key, encryption, secret: new Uint8Array(secret) };
}

/** A copy of the seed, for the caller to wipe. */
export async function openSeed(
  key: Sealed,
  passphrase: string | undefined,
  name: string,
): Promise<Uint8Array<ArrayBuffer>> {
  const { encryption, secret } = key;
  if (!encryption) return secret.slice();
  if (passphrase === undefined) {
    throw new LeafsignError(
      "PASSPHRASE_REQUIRED",
      `${name} is encrypted, and needs its passphrase`,
    );
  }
  const aesKey = await cipherKey(passphrase, encryption);
  try {
    const seed = await crypto.subtle.decrypt(cipher(key, encryption), aesKey, secret.slice());
    return new Uint8Array(seed);
  } catch (cause) {
    throw new LeafsignError("WRONG_PASSPHRASE", `the passphrase does not open ${name}`, { cause });
  }
}
