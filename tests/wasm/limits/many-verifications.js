// Prints the memory in use after a warm-up, after a million verifications, and after some more that
// each keep an array, as a leak that the test must be able to see.
import { memories } from "./memories.js";
import { createVerifier, verify } from "leafsign";
import { openImage, verifyContainer } from "leafsign/formats";
import * as boot from "../../support/boot.js";
import { flipped, seeded } from "../../support/bytes.js";
import { signed } from "../../support/signed.js";
import { cms, coseSign1, treeKey } from "../formats/containers.js";

const message = seeded("message", 20);
const [head, tail, other] = [message.subarray(0, 7), message.subarray(7), flipped(message, 0)];
const callFor = (algorithm) => ({ ...signed(algorithm, { message }), algorithm });

/** It takes most turns. It is far too small to be secure. */
const cheapest = callFor("SLH-DSA-SHA2-n16-h1-d1-a2-k1-w4");
const others = [
  "LMS-SHA256_192-H5-W2",
  "HSS-SHA256_192-H5-W2-H5-W2",
  "XMSS-SHA2_2_192",
  "XMSSMT-SHA2_4/2_192",
  "SPHINCS+-SHAKE-n16-h1-d1-a2-k1-w4",
].map(callFor);
const imageKey = boot.testKey("image");
const image = boot.image(imageKey, { payload: message });
const containers = [cms({ content: message }), coseSign1({ content: message })];

const counts = { valid: 0, invalid: 0, abandoned: 0, thrown: 0 };
const tally = (valid) => counts[valid ? "valid" : "invalid"]++;

function verifyInSomeWay(call, turn) {
  const way = turn % 7;
  if (way < 2) return verify(call);
  if (way === 2) return verify({ ...call, message: other });
  if (way === 3) return verify({ ...call, signature: call.signature.subarray(1) });
  if (way === 4) return verify({ ...call, signature: message });
  const verifier = createVerifier(call).update(head);
  if (turn % 70 === 5) {
    createVerifier(call).update(other);
    counts.abandoned++;
  }
  return verifier.update(way === 5 ? tail : head).verify();
}

function take(turn) {
  const call = turn % 100 === 0 ? others[(turn / 100) % others.length] : cheapest;
  tally(verifyInSomeWay(call, turn));
  if (turn % 50 === 0) {
    try {
      verify(turn % 100 ? { ...call, publicKey: head } : { ...call, algorithm: `name ${turn}` });
    } catch {
      counts.thrown++;
    }
  }
  if (turn % 5000 === 0) {
    for (const container of containers) tally(verifyContainer({ publicKey: treeKey, container }));
    tally(openImage({ publicKey: imageKey.publicKey, image }));
  }
}

async function memoryAfter(turns, leak) {
  for (let turn = 0; turn < turns; turn++) {
    take(turn);
    leak?.push([turn]);
    // A WeakRef holds its object until the event loop turns.
    if (turn % 5000 === 0) await new Promise(setImmediate);
  }
  for (let round = 0; round < 3; round++) {
    await new Promise(setImmediate);
    globalThis.gc();
  }
  for (const memory of memories) if (!memory.deref()) memories.delete(memory);
  const { heapUsed, external, rss } = process.memoryUsage();
  const webAssembly = [...memories].reduce((sum, one) => sum + one.deref().buffer.byteLength, 0);
  return { bytes: { webAssembly, heapUsed, external, rss }, counts: { ...counts } };
}

const leak = [];
const warm = await memoryAfter(35_000);
const later = await memoryAfter(1_000_000);
const leaking = await memoryAfter(28_000, leak);
console.log(JSON.stringify({ warm, later, leaking, kept: leak.length }));
