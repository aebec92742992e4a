// Names, parameter sets, and the numbers that callers and key files give.
import { parameterSet } from "../../../dist/esm/lib/binding/parameter-set.js";
import { encodeKey } from "../../../dist/esm/lib/private-key/key-file.js";
import * as boot from "../../support/boot.js";
import { seeded } from "../../support/bytes.js";
import { signed } from "../../support/signed.js";
import { join, tree } from "../formats/containers.js";
import { MiB, edge, underCaps } from "./table.js";

const content = seeded("content", 20);
const notValid = /^not valid$/;

/** Zeros in the shape of the set `like`, which the verifier must work through. */
function zerosFor(algorithm, like) {
  const { publicKeyBytes, signatureBytes } = parameterSet(like);
  const [publicKey, signature] = [publicKeyBytes, signatureBytes].map((n) => new Uint8Array(n));
  return { algorithm, publicKey, signature, message: content };
}

function freeParameter(name, limit, shapeOf, cause, step) {
  const setOf = (value) => `SLH-DSA-SHA2-n32-${shapeOf(value)}`;
  const inputOf = (value) => zerosFor(setOf(value), setOf(limit));
  return edge(name, "verify", limit, inputOf, cause, { step, within: notValid });
}

const hssOf = (levels) => `HSS-SHA256_192${"-H5-W1".repeat(levels)}`;
const deepest = signed(hssOf(8));
const withLevels = (levels) => ({
  ...deepest,
  publicKey: boot.withWord(deepest.publicKey, 0, levels),
});
const small = "SLH-DSA-SHA2-n16-h2-d1-a4-k8-w4";
const longest = seeded("context", 255);
const withContext = (size) => ({
  ...signed(small, { context: longest }),
  algorithm: small,
  context: join(longest, Buffer.alloc(size - 255)),
});
const encryptedKey = (iterations) =>
  encodeKey({
    set: parameterSet(small),
    publicKey: new Uint8Array(32),
    encryption: { iterations, salt: new Uint8Array(16), nonce: new Uint8Array(12) },
    secret: new Uint8Array(64),
    range: { id: new Uint8Array(16), first: 0n, next: 0n, end: 0n },
  });
const bench = (algorithm, runs) => ({ algorithm, operation: "verify", runs });

underCaps({ seconds: 10 }, [
  ...edge("levels of an HSS key", "verify", 8, withLevels, /^INVALID_KEY: /),
  ["an HSS key that declares 2^32 - 1 levels", "verify", withLevels(2 ** 32 - 1), /^INVALID_KEY: /],
  [
    "an HSS signature that declares as many",
    "verify",
    { ...deepest, signature: join(boot.words(2 ** 32 - 1), deepest.signature.subarray(4)) },
    notValid,
  ],
  [
    "a signature of 16 MiB",
    "verify",
    { ...deepest, signature: new Uint8Array(16 * MiB) },
    notValid,
  ],
  [
    "a public key of 16 MiB",
    "verify",
    { ...deepest, publicKey: new Uint8Array(16 * MiB) },
    /^INVALID_KEY: /,
  ],
  ...edge(
    "levels in a name",
    "verify",
    8,
    (n) => ({ ...deepest, algorithm: hssOf(n) }),
    /number of levels/,
  ),
  [
    "a name of a mebibyte",
    "verify",
    { ...deepest, algorithm: hssOf(8).padEnd(MiB, "-H5-W1") },
    /^UNKNOWN_ALGORITHM: .{0,300}$/,
  ],
  ...edge(
    "the height of XMSS",
    "toWorkload",
    24,
    (n) => bench(`XMSS-SHA2_${n}_256`),
    /impossible shape/,
  ),
  ...edge(
    "the height of XMSS^MT",
    "toWorkload",
    60,
    (n) => bench(`XMSSMT-SHA2_${n}/${n / 2}_256`),
    /impossible shape/,
    { step: 2 },
  ),
  ...freeParameter("h/d", 30, (n) => `h${n}-d1-a8-k8-w16`, /^UNKNOWN_ALGORITHM: .*d must divide h/),
  ...freeParameter(
    "h - h/d, with the most hashing",
    64,
    (n) => `h${n + 1}-d${n + 1}-a24-k255-w256`,
    /at most 64/,
  ),
  ...freeParameter("a", 30, (n) => `h4-d1-a${n}-k1-w16`, /FORS/),
  ...freeParameter("k, with the longest signature", 255, (n) => `h65-d65-a24-k${n}-w4`, /FORS/),
  ...freeParameter("k beside a = 30", 3, (n) => `h4-d1-a30-k${n}-w16`, /FORS/),
  ...freeParameter("w", 256, (n) => `h4-d1-a8-k8-w${n}`, /power of two/, 256),
  ...edge("a context", "verify", 255, withContext, /^INVALID_ARGUMENT: .*255/),
  [
    "a context of 2^16 + 255 bytes",
    "verify",
    withContext(2 ** 16 + 255),
    /^INVALID_ARGUMENT: .*255/,
  ],
  ...edge(
    "iterations of PBKDF2",
    "decodeKey",
    50_000_000,
    encryptedKey,
    /asks for 50000001 iterations/,
  ),
  ...edge("runs of a benchmark", "toWorkload", 2 ** 25, (n) => bench(tree, n), /runs must be/),
  ...edge(
    "the power of two of signatures needed",
    "need",
    64,
    (n) => ["signatures", `2^${n}`],
    /at most 2\^64/,
  ),
  ...edge(
    "the size of an image to explore",
    "need",
    2 ** 40,
    (n) => ["image", `${n}`],
    /at most 1024 GiB/,
  ),
]);
