// A key that lives for one signature, and never leaves the worker.
import { SeededKey, parameterSet, randomBytes, verify } from "@leafsign/lib";
import type { OnFraction } from "../worker/job";

export interface Trial {
  seconds: Record<"keygen" | "sign" | "verify", number>;
  signatureBytes: number;
  valid: boolean;
  /** Of the same signature, for a message with one bit changed. */
  forgeryValid: boolean;
}

function timed<Result>(work: () => Result): [Result, number] {
  const started = performance.now();
  return [work(), (performance.now() - started) / 1000];
}

export function trySet({ algorithm }: { algorithm: string }, onProgress: OnFraction): Trial {
  const { seedBytes, stateful, signingLeaves, levels } = parameterSet(algorithm);
  const allLeaves = signingLeaves + (stateful ? 0 : 2 ** levels[0].h);
  let leaves = 0;
  const key = new SeededKey(algorithm, randomBytes(seedBytes), "bds", {
    onLeaves(count) {
      onProgress(Math.min(1, (leaves += count) / allLeaves));
      return true;
    },
  });
  const message = randomBytes(32);
  const [publicKey, keygen] = timed(() => key.publicKey());
  const [signature, sign] = timed(() => key.sign(message, { index: stateful ? 0n : undefined }));
  key.close();
  // This call comes first because it also compiles the verifier.
  const altered = message.map((byte, i) => (i === 0 ? byte ^ 1 : byte));
  const forgeryValid = verify({ algorithm, publicKey, signature, message: altered });
  const [valid, checking] = timed(() => verify({ algorithm, publicKey, signature, message }));
  const seconds = { keygen, sign, verify: checking };
  return { seconds, signatureBytes: signature.length, valid, forgeryValid };
}
