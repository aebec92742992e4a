import * as sha2 from "@noble/hashes/sha2.js";
import * as sha3 from "@noble/hashes/sha3.js";
import * as noble from "@noble/post-quantum/slh-dsa.js";
import { verify } from "leafsign";
import { expect, test } from "vitest";
import { SeededKey } from "../../dist/esm/lib/binding/seeded-key.js";
import { flipped, seeded, toHex } from "../support/bytes.js";

const slow = Boolean(process.env.LEAFSIGN_SLOW);
const message = seeded("noble", 150);
const messages = [message, flipped(message, 0)];

/** noble refuses a pre-hash that is weaker than the set, which rules out the 224-bit ones. */
const preHashes = {
  "SHA2-256": sha2.sha256,
  "SHA2-384": sha2.sha384,
  "SHA2-512": sha2.sha512,
  "SHA2-512/256": sha2.sha512_256,
  "SHA3-256": sha3.sha3_256,
  "SHA3-384": sha3.sha3_384,
  "SHA3-512": sha3.sha3_512,
  "SHAKE-128": sha3.shake128_32,
  "SHAKE-256": sha3.shake256_64,
};

const modes = {
  pure: {},
  "pure with a context": { context: seeded("context", 255) },
  internal: { internal: true },
  ...Object.fromEntries(
    Object.keys(preHashes).map((preHash) => [preHash, { preHash, context: seeded(preHash, 7) }]),
  ),
};

/** Both sides' keys from one seed, and both sides' verdicts on the message and an altered one. */
function bothSides(set, mode) {
  const algorithm = `SLH-DSA-${set}`;
  const scheme = noble[algorithm.toLowerCase().replaceAll("-", "_")];
  const seed = seeded(algorithm, scheme.lengths.seed);
  const { publicKey, secretKey } = scheme.keygen(seed);
  const ourKey = new SeededKey(algorithm, seed);
  expect(toHex(ourKey.publicKey())).toBe(toHex(publicKey));

  const options = modes[mode];
  const { internal, preHash, context } = options;
  const external = preHash ? scheme.prehash(preHashes[preHash]) : scheme;
  const peer = internal ? scheme.internal : external;
  const peerOptions = context && { context };
  return {
    n: seed.length / 3,
    weSign: (randomness) => ourKey.sign(message, { ...options, ...randomness }),
    theySign: (extraEntropy) => peer.sign(message, secretKey, { ...peerOptions, extraEntropy }),
    expectBothAccept(signature) {
      const input = { algorithm, publicKey, signature, ...options };
      expect({
        ours: messages.map((bytes) => verify({ ...input, message: bytes })),
        theirs: messages.map((bytes) => peer.verify(signature, bytes, publicKey, peerOptions)),
      }).toEqual({ ours: [true, false], theirs: [true, false] });
    },
  };
}

const setsOf = (speed) =>
  ["SHA2", "SHAKE"].flatMap((hash) => [128, 192, 256].map((bits) => `${hash}-${bits}${speed}`));
const sets = [...setsOf("f"), ...(slow ? setsOf("s") : ["SHA2-128s"])];

// A mode only changes the bytes that are signed, so the quickest set tries them all.
test.each([
  ...sets.map((set) => [set, "pure with a context"]),
  ...Object.keys(modes)
    .filter((mode) => mode !== "pure with a context")
    .map((mode) => ["SHA2-128f", mode]),
])("noble and we make the same deterministic signature: %s, %s", (set, mode) => {
  const { weSign, theySign, expectBothAccept } = bothSides(set, mode);
  const theirs = theySign(false);
  expect(toHex(weSign({ deterministic: true }))).toBe(toHex(theirs));
  expectBothAccept(theirs);
});

test.each([
  ["SHA2-128f", "pure"],
  ["SHA2-192f", "SHA2-512"],
  ["SHA2-256f", "internal"],
  ["SHAKE-128f", "SHAKE-128"],
  ["SHAKE-192f", "internal"],
  ["SHAKE-256f", "pure"],
  ...(slow ? setsOf("s").map((set) => [set, "SHAKE-256"]) : []),
])("noble and we accept each other's hedged signatures: %s, %s", (set, mode) => {
  const { n, weSign, theySign, expectBothAccept } = bothSides(set, mode);
  expectBothAccept(weSign());
  expectBothAccept(theySign(seeded("addrnd", n)));
});

test.each(["SHA2-128f", "SHA2-192f", "SHAKE-128f"])(
  "noble and we make the same hedged signature from the same randomness: %s",
  (set) => {
    const { n, weSign, theySign } = bothSides(set, "pure");
    const random = seeded("addrnd", n);
    expect(toHex(weSign({ random }))).toBe(toHex(theySign(random)));
  },
);
