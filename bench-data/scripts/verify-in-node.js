// Times the package's `verify` against the same hashes through node:crypto, on the same inputs.
import { strict as assert } from "node:assert";
import { createHash } from "node:crypto";
import { SeededKey } from "../../dist/esm/lib/index.js";
import { verify } from "../../dist/esm/index.js";
import { verifyWithCreateHash } from "./create-hash-hss.js";
import { thisHost } from "./measuring.js";

/** @typedef {{ publicKey: Buffer, message: Buffer, signature: Buffer }} Signed */

const algorithm = "HSS-SHA256-H10-W4-H10-W4";
const rounds = 11;
const roundMilliseconds = 300;

/** @param {string} label */
const bytesFor = (label) => createHash("sha384").update(label).digest();

/** @returns {Signed[]} 32 messages, each under another leaf of both trees */
function makeInputs() {
  const key = new SeededKey(algorithm, bytesFor("benchmark seed"), "none");
  return Array.from({ length: 32 }, (_, i) => {
    const message = bytesFor(`message ${i}`).subarray(0, 32);
    const signature = Buffer.from(key.sign(message, { index: BigInt(1025 * i) }));
    return { publicKey: Buffer.from(key.publicKey()), message, signature };
  });
}

/**
 * @param {(signed: Signed) => boolean} verifier
 * @param {Signed[]} inputs
 * @returns {number} verifications per second
 */
function rate(verifier, inputs) {
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < roundMilliseconds; count += inputs.length) {
    assert(inputs.every((input) => verifier(input)));
  }
  return (1000 * count) / (performance.now() - start);
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;

export function raceCreateHash() {
  const inputs = makeInputs();
  for (const input of inputs) {
    const forged = { ...input, message: input.message.subarray(1) };
    assert(!verify(forged) && !verifyWithCreateHash(forged));
  }
  // The two take turns, so that a busy moment on the machine slows both.
  const pairs = Array.from({ length: rounds }, () => ({
    ours: rate(verify, inputs),
    theirs: rate(verifyWithCreateHash, inputs),
  }));
  return {
    algorithm,
    source: "measured",
    platform: thisHost,
    perSecond: Math.round(median(pairs.map(({ ours }) => ours))),
    createHashPerSecond: Math.round(median(pairs.map(({ theirs }) => theirs))),
    ratio: Number(median(pairs.map(({ ours, theirs }) => ours / theirs)).toFixed(1)),
  };
}
