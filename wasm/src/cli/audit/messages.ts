// Tries signatures against files, to learn whether they are the audited key's.
import { Digest } from "../../lib/binding/digest.js";
import { hashNames } from "../../lib/keys/format-names.js";
import { verifies } from "../../lib/audit/key.js";
import { createVerifier } from "../../lib/verify/verify.js";
import type { Found } from "./read.js";
import { type DiskFile, chunksOf } from "./walk.js";

export interface Message {
  file: DiskFile;
  start: number;
}

/** A file that cannot be read shows nothing, and leaves the signature's key unknown. */
async function feed({ file, start }: Message, sinks: { update(chunk: Uint8Array): unknown }[]) {
  try {
    for await (const chunk of chunksOf(file, start)) for (const sink of sinks) sink.update(chunk);
    return true;
  } catch {
    return false;
  }
}

export async function signsFile({ keyed, preamble }: Found, message: Message): Promise<boolean> {
  const { publicKey, set, signature } = keyed;
  const verifier = createVerifier({ publicKey, algorithm: set.algorithm, signature });
  if (preamble) verifier.update(preamble(message.file.size));
  return (await feed(message, [verifier])) && verifier.verify();
}

let digests: Digest[] | undefined;

/** As `sign --digest` makes it, with any of the digests. */
export async function signsDigest({ keyed }: Found, message: Message): Promise<boolean> {
  digests ??= hashNames.map((name) => new Digest(name));
  for (const digest of digests) digest.restart();
  return (await feed(message, digests)) && digests.some((hash) => verifies(keyed, hash.finish()));
}
