// An image or an update as the file that `verify` and the dashboard are given.
import type { BootKey } from "../../boot/key.js";
import type { BootKind } from "../../binding/boot.js";
import { verifySigned } from "../../boot/signed-file.js";
import { LeafsignError } from "../../util/errors.js";
import { containerNames } from "../containers/container.js";
import { type PublicKey, requireAlgorithm } from "../keys/public-key.js";
import { unreadable } from "../../util/refusal.js";
import type { FileRequest, Valid, Verdict } from "./verdict.js";
import { asAddress, verdictOf } from "./boot-verdict.js";

/** A key's file can tie it to a pre-hash, which these formats never use. */
export function bootKeyOf(key: PublicKey): BootKey {
  if (key.preHash === undefined) return { ...key, algorithm: requireAlgorithm(key) };
  const message = `the key's file ties it to the pre-hash ${key.preHash}, and secure boot uses none`;
  throw new LeafsignError("KEY_MISMATCH", message);
}

function notesOn({ image, update }: Valid): string[] {
  if (!image) {
    return [`Update number ${update?.counter ?? 0}. Whether a trust store takes it is not judged.`];
  }
  const { version, payloadBytes, loadAddress } = image;
  return [
    `Version ${version}: ${payloadBytes} bytes of payload, to be loaded at ${asAddress(loadAddress)}.`,
    "Revocation and rollback are not judged: that takes a trust store.",
  ];
}

export function verifyBootFile(
  kind: BootKind,
  file: Uint8Array,
  key: BootKey,
  settings: FileRequest,
): Verdict {
  if (kind === "trust-store") throw unreadable("it is a trust store, which carries no signature");
  const { digest, context, preHash, internal, onContent } = settings;
  if (digest !== undefined || preHash !== undefined || context?.byteLength || internal) {
    throw unreadable(`a ${containerNames[kind]} is verified with no digest, context or mode`);
  }
  const verdict = verdictOf(kind, () => {
    const verified = verifySigned(kind, file, key);
    onContent?.(verified.payload);
    return verified;
  });
  return verdict.valid ? { ...verdict, notes: notesOn(verdict) } : verdict;
}
