// Only the sets of RFC 8391: Bouncy Castle pads the 192-bit sets of SP 800-208 wrongly.
import { join } from "node:path";
import { verify } from "leafsign";
import { afterAll, expect, test } from "vitest";
import { SeededKey } from "../../dist/esm/lib/binding/seeded-key.js";
import { flipped, fromHex, seeded, toHex } from "../support/bytes.js";
import { root } from "../support/paths.js";
import { startProgram } from "../support/process.js";

/** The default is where Debian's libbcprov-java puts it. */
const jar = process.env.BCPROV_JAR ?? "/usr/share/java/bcprov.jar";
const peer = startProgram("java", ["-cp", jar, join(root, "tests/peers/BouncyCastlePeer.java")]);
afterAll(peer.stop);

function bouncyCastle(...words) {
  peer.write(`${words.join(" ")}\n`);
  return peer.next();
}

const message = seeded("Bouncy Castle", 150);
const altered = flipped(message, 0);
const whenSlow = (...cases) => (process.env.LEAFSIGN_SLOW ? cases : []);

// Bouncy Castle reaches an index by signing with every leaf before it, so these stay low.
test.each([
  ["XMSS-SHA2_10_256", 5],
  ["XMSSMT-SHA2_20/4_256", 2],
  ["XMSSMT-SHAKE_20/4_256", 1],
  ["XMSSMT-SHA2_20/4_512", 1],
  ...whenSlow(
    ["XMSSMT-SHAKE_20/4_512", 0],
    ["XMSS-SHA2_10_512", 1],
    ["XMSS-SHAKE_10_256", 2],
    ["XMSS-SHAKE_10_512", 3],
    ["XMSSMT-SHA2_60/12_256", 33],
  ),
])("Bouncy Castle signs %s at index %s, and we verify", async (algorithm, index) => {
  const answer = await bouncyCastle("sign", algorithm, index, toHex(message));
  const [publicKey, signature] = answer.split(" ").map(fromHex);
  expect(verify({ algorithm, publicKey, signature, message })).toBe(true);
  expect(verify({ algorithm, publicKey, signature, message: altered })).toBe(false);
});

test.each([
  ["XMSS-SHA2_10_256", 1023n],
  ["XMSSMT-SHA2_60/12_256", 0xfed_cba9_8765_4321n],
  ["XMSSMT-SHA2_20/4_512", 0xabcden],
  ["XMSSMT-SHAKE_40/8_256", 2n ** 32n + 33n],
  ["XMSSMT-SHAKE_20/4_512", 2n ** 20n - 1n],
  ...whenSlow(
    ["XMSS-SHA2_10_512", 0n],
    ["XMSS-SHAKE_10_256", 341n],
    ["XMSS-SHAKE_10_512", 682n],
    ["XMSSMT-SHA2_20/2_256", 1024n],
  ),
])("we sign %s at index %s, and Bouncy Castle verifies", async (algorithm, index) => {
  const key = new SeededKey(algorithm, seeded(algorithm, algorithm.endsWith("512") ? 192 : 96));
  const signature = toHex(key.sign(message, { index }));
  const verdict = (bytes) =>
    bouncyCastle("verify", algorithm, toHex(key.publicKey()), toHex(bytes), signature);
  expect([await verdict(message), await verdict(altered)]).toEqual(["true", "false"]);
});
