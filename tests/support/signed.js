import { Engine } from "../../dist/esm/lib/binding/engine.js";
import { SeededKey } from "../../dist/esm/lib/binding/seeded-key.js";
import { seeded } from "./bytes.js";

export const seedFor = (algorithm) => seeded(algorithm, new Engine(algorithm).exports.seedBytes());

/** A key, a message and its signature, made in WebAssembly. */
export function signed(algorithm, { message = seeded("message", 300), ...options } = {}) {
  const key = new SeededKey(algorithm, seedFor(algorithm));
  const index = new Engine(algorithm).exports.isStateful() ? 0n : undefined;
  const signature = key.sign(message, { index, deterministic: true, ...options });
  return { publicKey: key.publicKey(), message, signature };
}
