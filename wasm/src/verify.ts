// The entry point "leafsign/verify": verification alone, with no dependencies.
import { type Bytes, viewOf } from "./bytes.js";
import type { Mode } from "./core/module.js";
import { Verification } from "./core/verification.js";
import { LeafsignError } from "./errors.js";
import { requireObject } from "./options.js";

export type { Bytes } from "./bytes.js";
export { type ErrorCode, LeafsignError } from "./errors.js";

export interface VerifierOptions extends Mode {
  /** The raw public key, in the standard's bytes. */
  publicKey: Bytes;
  /** The detached signature, in the standard's bytes. */
  signature: Bytes;
  /**
   * A full name such as `"SLH-DSA-SHA2-128s"` accepts that set alone. `"lms"`, `"hss"`, `"xmss"` or
   * `"xmssmt"` accepts any standard set of the family. Only an LMS or HSS key can do without.
   */
  algorithm?: string | undefined;
}

export interface VerifyOptions extends VerifierOptions {
  message: Bytes;
}

export interface Verifier {
  /** Adds the next part of the message. */
  update(chunk: Bytes): Verifier;
  /** Whether the signature is valid for all that was added. It can be called once. */
  verify(): boolean;
}

const usage = "pass one object, such as { publicKey, message, signature }";

function start(options: VerifierOptions, signature: Uint8Array): Verification {
  return new Verification(
    viewOf(options.publicKey, "publicKey"),
    signature,
    options.algorithm,
    options,
  );
}

/**
 * Whether the signature is valid. A wrong, short or long signature gives `false`.
 *
 * @throws {LeafsignError} for a bad key or call.
 */
export function verify(options: VerifyOptions): boolean {
  requireObject(options, usage);
  const message = viewOf(options.message, "message");
  const verification = start(options, viewOf(options.signature, "signature"));
  verification.update(message);
  return verification.finish();
}

/**
 * The streaming form of {@link verify}, for a message that comes in parts.
 *
 * @throws {LeafsignError} for a bad key or call.
 */
export function createVerifier(options: VerifierOptions): Verifier {
  requireObject(options, usage);
  // A copy, because most of it is read only at the end, and the caller may reuse the buffer.
  const verification = start(options, viewOf(options.signature, "signature").slice());
  // A message in any other place than `update` would be overlooked, and the verdict be another's.
  const { message } = options as Partial<VerifyOptions>;
  let isOverlooked = message ? message.byteLength !== 0 : false;
  const verifier: Verifier = {
    update(chunk) {
      verification.update(viewOf(chunk, "chunk"));
      isOverlooked = false;
      return verifier;
    },
    verify(stray?: unknown) {
      if (isOverlooked || stray !== undefined) {
        throw new LeafsignError(
          "INVALID_ARGUMENT",
          "a verifier takes its message through update()",
        );
      }
      return verification.finish();
    },
  };
  return verifier;
}
