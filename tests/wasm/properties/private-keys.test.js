// Private keys, plain and encrypted, their ranges, and the cache with its witness.
import { createCipheriv, pbkdf2Sync } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parameterSet } from "../../../dist/esm/lib/binding/parameter-set.js";
import * as leafsign from "../../../dist/esm/index.js";
import { decodeKey, encodeHeader, encodeKey } from "../../../dist/esm/lib/private-key/key-file.js";
import { openSeed } from "../../../dist/esm/lib/private-key/passphrase.js";
import { sha256 } from "../../support/boot.js";
import { seeded, toHex } from "../../support/bytes.js";
import { seedFor, signed } from "../../support/signed.js";
import { join } from "../formats/containers.js";
import { forAll, same, unlessRefused } from "./check.js";
import { damaged, damagedOrNoise } from "./damage.js";

const algorithm = "HSS-SHA256_192-H5-W1-H5-W1";
const { publicKey, message } = signed(algorithm);
const plain = {
  set: parameterSet(algorithm),
  publicKey,
  encryption: undefined,
  secret: seedFor(algorithm),
  range: { id: seeded("id", 16), first: 0n, next: 0n, end: 1024n },
};

/** With one iteration, which a file may ask for though none is written so. */
function encrypt(key, passphrase) {
  const encryption = { iterations: 1, salt: seeded("salt", 16), nonce: seeded("nonce", 12) };
  const aesKey = pbkdf2Sync(passphrase, encryption.salt, 1, 32, "sha256");
  const cipher = createCipheriv("aes-256-gcm", aesKey, encryption.nonce).setAAD(encodeHeader(key));
  const secret = join(cipher.update(key.secret), cipher.final(), cipher.getAuthTag());
  return { ...key, encryption, secret: Uint8Array.from(secret) };
}

const encrypted = encrypt(plain, "passphrase");
const read = (file) => unlessRefused(["INVALID_KEY"], () => decodeKey(file, "the key"));

/** Damage that the checksum at the end does not show. `salt` is hashed ahead of the rest. */
const resealed = (file, salt = []) =>
  damaged(file.subarray(0, -32)).map((body) => join(body, sha256(join(salt, body))));

async function storeWith(file, cache = {}) {
  const store = leafsign.memoryStore();
  await store.create(file);
  for (const [entry, bytes] of Object.entries(cache)) await store.cache.set(entry, bytes);
  return store;
}

async function signOnce(store) {
  const signer = await leafsign.openSigner({ store });
  return signer.sign(message).finally(() => signer.close());
}

test("a key reads back with any range that its set has, and no other", () => {
  const number = fc.bigInt(0n, 1100n);
  const ranges = fc.record({ first: number, next: number, end: number });
  return forAll(100, fc.constantFrom(plain, encrypted), ranges, async (from, range) => {
    const key = { ...from, range: { ...from.range, ...range } };
    const isInOrder = range.first <= range.next && range.next <= range.end && range.end <= 1024n;
    expect(await read(encodeKey(key))).toEqual(isInOrder ? key : undefined);
  });
});

test("a key file is read only if no byte has changed", () => {
  const files = [plain, encrypted].map(encodeKey);
  return forAll(400, damagedOrNoise(...files), async (file) => {
    expect((await read(file)) !== undefined).toBe(files.some((one) => same(one, file)));
  });
});

test("an encrypted key under a right checksum opens only as the key that it was", async () => {
  expect(await openSeed(encrypted, "passphrase", "the key")).toEqual(plain.secret);
  await forAll(250, resealed(encodeKey(encrypted)), async (file) => {
    const key = await read(file);
    // A file may ask for seconds of PBKDF2.
    if (!key || key.encryption?.iterations > 1000) return;
    const seed = await unlessRefused(["WRONG_PASSPHRASE"], () => openSeed(key, "passphrase", ""));
    if (seed) expect([seed, encodeHeader(key)]).toEqual([plain.secret, encodeHeader(plain)]);
  });
});

test("a plain key under a right checksum signs validly or not at all", () =>
  forAll(75, resealed(encodeKey(plain)), async (file) => {
    // A name with taller trees would take long to prove wrong.
    if ((await read(file))?.set.levels.some(({ h }) => h > 5)) return;
    const codes = ["INVALID_KEY", "KEY_EXHAUSTED", "KEY_UNFINISHED", "KEY_MISMATCH"];
    const result = await unlessRefused(codes, async () => signOnce(await storeWith(file)));
    if (result) expect(leafsign.verify({ ...result, publicKey, message })).toBe(true);
  }));

const used = await storeWith(encodeKey(plain));
await signOnce(used);
const afterOne = await used.read();
const cache = {};
for (const entry of ["v1-level-0", "v1-level-1", "v1-witness"]) {
  cache[entry] = await used.cache.get(entry);
}
const second = toHex(signed(algorithm, { index: 1n }).signature);

test("no damage to the cache changes a signature", () => {
  const entry = fc.constantFrom(...Object.keys(cache));
  return forAll(50, entry, damagedOrNoise(...Object.values(cache)), async (name, bytes) => {
    const store = await storeWith(afterOne, { ...cache, [name]: bytes });
    expect(toHex((await signOnce(store)).signature)).toBe(second);
  });
});

test("a false witness under a right checksum can stop a signature, but not change it", () =>
  forAll(75, resealed(cache["v1-witness"], publicKey), async (witness) => {
    const store = await storeWith(afterOne, { ...cache, "v1-witness": witness });
    const result = await unlessRefused(["KEY_ROLLED_BACK", "CHECK_FAILED"], () => signOnce(store));
    if (result) expect(toHex(result.signature)).toBe(second);
  }));

test("no order of splitting, skipping and signing leaves a number in two hands", () => {
  const amount = fc.oneof(fc.bigInt(-1n, 40n), fc.bigInt(990n, 1030n));
  const step = fc.tuple(fc.constantFrom("split", "skip", "sign"), fc.nat(), amount);
  return forAll(25, fc.array(step), async (steps) => {
    const stores = [await storeWith(afterOne, cache)];
    const taken = [{ next: 0n, end: 1n }];
    const actions = {
      async split(store, count) {
        const into = leafsign.memoryStore();
        await leafsign.splitKey({ store, into, count });
        stores.push(into);
      },
      skip: (store, to) => leafsign.skipSignatures({ store, to }),
      async sign(store) {
        const { index } = await signOnce(store);
        taken.push({ next: index, end: index + 1n });
      },
    };
    for (const [action, which, number] of steps) {
      const act = () => actions[action](stores[which % stores.length], number);
      await unlessRefused(["INVALID_ARGUMENT", "KEY_EXHAUSTED"], act);
    }
    for (const store of stores) taken.push((await leafsign.inspectKey({ store })).state);
    const numbers = taken.flatMap(({ next, end }) =>
      Array.from({ length: Number(end - next) }, (_, i) => Number(next) + i),
    );
    expect(new Set(numbers).size).toBe(numbers.length);
    expect(Math.max(...numbers)).toBeLessThan(1024);
  });
});

test("an audit numbers only what has a signature's size, and refuses the rest", () => {
  const signature = Buffer.from(second, "hex");
  const audit = leafsign.createAudit({ publicKey, algorithm });
  return forAll(100, damagedOrNoise(signature), (bytes) => {
    let index;
    try {
      index = audit.add("file", bytes);
    } catch (error) {
      expect(error.code).toBe("INVALID_ARGUMENT");
      return;
    }
    expect([typeof index, bytes.length]).toEqual(["bigint", signature.length]);
  });
});
