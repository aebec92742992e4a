// Refusals that only a bad argument, a lost race or a failing store brings about.
import { afterEach, describe, expect, test, vi } from "vitest";
import { CoreModule } from "../../../dist/esm/lib/binding/module.js";
import { SeededKey } from "../../../dist/esm/lib/binding/seeded-key.js";
import {
  LeafsignError,
  adoptKey,
  changePassphrase,
  createAudit,
  estimateKeygen,
  generateKey,
  inspectKey,
  memoryStore,
  openSigner,
  skipSignatures,
  splitKey,
} from "../../../dist/esm/index.js";
import { flipped } from "../../support/bytes.js";
import { failure, fresh, message, nextOf, resealed } from "./support.js";

const algorithm = "XMSS-SHA2_3_192";
const stateless = "SLH-DSA-SHA2-n16-h4-d2-a3-k5-w4";

afterEach(() => vi.restoreAllMocks());

test("a bad argument is named, and nothing is stored", async () => {
  const { store } = await fresh(algorithm);
  const empty = memoryStore();
  const generate = (options) => generateKey({ algorithm, store: empty, ...options });
  for (const [call, pattern] of [
    [() => generate({ store: "k.key" }), /^store must be a key store/],
    [() => generate({ passphrase: "" }), /passphrase must be/],
    [() => generate({ passphrase: 1234 }), /passphrase must be/],
    ...[0, 1.5, 1025].map((threads) => [() => generate({ threads }), /threads must be/]),
    [() => generate({ password: "secret" }), /^password is not an option.* passphrase/],
    [() => generate({ signal: new AbortController() }), /^signal must be an AbortSignal/],
    [() => generate({ onProgress: true }), /^onProgress must be a function/],
    [() => generate({ onWarning: true }), /^onWarning must be a function/],
    [() => openSigner({ store: "k.key" }), /^store must be a key store/],
    [() => splitKey({ store, into: "b.key", count: 1n }), /^into must be a key store/],
    [() => skipSignatures({ store: "k.key", to: 1n }), /^store must be a key store/],
    [() => skipSignatures({ store, to: 1 }), /^to must be a bigint/],
    [() => adoptKey({ store, from: 1 }), /^from must be a bigint/],
    [() => adoptKey({ store, to: 1 }), /^to must be a bigint/],
    [() => changePassphrase({ store: "k.key", newPassphrase: null }), /^store must be a key store/],
    [() => changePassphrase({ store, passphrase: "", newPassphrase: null }), /passphrase must be/],
  ]) {
    await expect(call()).rejects.toEqual(failure("INVALID_ARGUMENT", pattern));
  }
  await expect(generate({ signal: AbortSignal.abort() })).rejects.toEqual(failure("CANCELLED"));
  await expect(empty.update((key) => key)).rejects.toEqual(failure("KEY_NOT_FOUND"));
  expect([await empty.read(), await nextOf(store)]).toEqual([undefined, 0n]);
});

test.each(
  Object.entries({
    adoptKey,
    changePassphrase,
    createAudit,
    estimateKeygen,
    generateKey,
    inspectKey,
    openSigner,
    skipSignatures,
    splitKey,
  }),
)("%s says that it takes one object", async (_, call) => {
  for (const given of [undefined, null, algorithm, message]) {
    await expect(async () => call(given)).rejects.toEqual(
      failure("INVALID_ARGUMENT", /^pass one object/),
    );
  }
});

test("an unknown option that is undefined asks for nothing", async () => {
  const { signer } = await fresh(algorithm, { password: undefined });
  expect((await signer.sign(message, { ctx: undefined })).index).toBe(0n);
});

test("a store that gives out its own bytes keeps its key", async () => {
  const { store } = await fresh(algorithm);
  const own = Buffer.from(await store.read());
  await (await openSigner({ store: { ...store, read: async () => own } })).close();
  expect(own.equals(await store.read())).toBe(true);
});

test("a context in place of the options is not overlooked, and costs no leaf", async () => {
  const { store, signer } = await fresh(algorithm);
  const contexts = [Uint8Array.of(1), new ArrayBuffer(1), [1], "context", null];
  const unread = [Promise.resolve({ internal: true }), new Map([["internal", true]])];
  for (const given of [...contexts, ...unread]) {
    await expect(signer.sign(message, given)).rejects.toEqual(
      failure("INVALID_ARGUMENT", /such as { context }/),
    );
  }
  expect(await nextOf(store)).toBe(0n);
});

test("a key file is refused for just what is wrong with it", async () => {
  const file = Buffer.from(await (await fresh(algorithm)).store.read());
  const publicKeyAt = 11 + algorithm.length;
  const protectionAt = publicKeyAt + 2 + 52;
  const spliced = (offset, dropped, ...added) =>
    resealed(file, (body) =>
      Buffer.concat([
        body.subarray(0, offset),
        Buffer.of(...added),
        body.subarray(offset + dropped),
      ]),
    );
  for (const [bytes, pattern] of [
    [new Uint8Array(0), /is empty/],
    [spliced(0, 1, 0), /not a leafsign private key/],
    [spliced(publicKeyAt, 3, 0, 51), /lengths do not fit/],
    [spliced(protectionAt + 1, 3, 0, 71), /lengths do not fit/],
    [spliced(protectionAt, 5, 1, 0, 0, 0, 0), /asks for 0 iterations/],
  ]) {
    const store = memoryStore();
    await store.create(bytes);
    await expect(inspectKey({ store })).rejects.toEqual(failure("INVALID_KEY", pattern));
  }
});

test("a signer takes no number from another key that comes into its store", async () => {
  const other = await (await fresh(algorithm)).store.read();
  const { store } = await fresh(algorithm);
  const anotherKey = failure("INVALID_STATE", /now holds another key/);
  async function update(change) {
    await store.update(() => other);
    await store.update(change);
  }
  const signer = await openSigner({ store: { ...store, update } });
  await expect(signer.sign(message)).rejects.toEqual(anotherKey);
  await expect(signer.remaining()).rejects.toEqual(anotherKey);
  expect(await store.read()).toEqual(other);
});

test("generation spares a key that it did not see at first", async () => {
  const { store } = await fresh(algorithm);
  const before = await store.read();
  await expect(
    generateKey({ algorithm, store: { ...store, read: async () => undefined } }),
  ).rejects.toEqual(failure("KEY_EXISTS"));
  expect(await store.read()).toEqual(before);
});

test("generation does no tree work for a store that holds a key, or something else", async () => {
  const junk = memoryStore();
  await junk.create(message);
  for (const store of [{ ...(await fresh(algorithm)).store, cache: undefined }, junk]) {
    const onProgress = vi.fn();
    await expect(generateKey({ algorithm, store, onProgress })).rejects.toEqual(
      failure("KEY_EXISTS"),
    );
    expect(onProgress).not.toHaveBeenCalled();
  }
});

test("a split says so if the signatures left one key and did not reach the other", async () => {
  const { store, signer } = await fresh(algorithm);
  const into = memoryStore();
  const update = vi.fn().mockImplementationOnce(into.update).mockRejectedValue(new Error("full"));
  await expect(splitKey({ store, into: { ...into, update }, count: 3n })).rejects.toEqual(
    failure("STORE_FAILED", /^full. The 3 signatures have left/),
  );
  expect(await signer.remaining()).toBe(5n);
});

test("an unfinished key is not adopted, and gets no passphrase", async () => {
  const [store, stop] = [memoryStore(), new AbortController()];
  await expect(
    generateKey({ algorithm, store, signal: stop.signal, onProgress: () => stop.abort() }),
  ).rejects.toEqual(failure("CANCELLED"));
  await expect(adoptKey({ store })).rejects.toEqual(failure("KEY_UNFINISHED"));
  await expect(changePassphrase({ store, newPassphrase: null })).rejects.toEqual(
    failure("KEY_UNFINISHED"),
  );
});

test("a split is not held to the rollback guard of the key that it came from", async () => {
  const { store } = await fresh(algorithm);
  const into = { ...memoryStore(), cache: store.cache };
  await splitKey({ store, into, count: 3n });
  expect((await (await openSigner({ store: into })).sign(message)).index).toBe(5n);
});

test("a key is not blamed when there is no memory to read it", async () => {
  const { store } = await fresh(algorithm);
  const { putName } = CoreModule.prototype;
  const outOfMemory = new LeafsignError("OUT_OF_MEMORY", "no address space");
  vi.spyOn(CoreModule.prototype, "putName").mockImplementation(function (name, ...rest) {
    if (name === algorithm) throw outOfMemory;
    return putName.call(this, name, ...rest);
  });
  await expect(inspectKey({ store })).rejects.toBe(outOfMemory);
});

test("a damaged witness is not believed", async () => {
  const { store, signer } = await fresh(algorithm);
  await signer.sign(message);
  const topOfNext = 16;
  await store.cache.set("v1-witness", flipped(await store.cache.get("v1-witness"), topOfNext));
  expect((await (await openSigner({ store })).sign(message)).index).toBe(1n);
});

describe("a cancellation", () => {
  test("that comes before the reservation costs no leaf, though no tree is to build", async () => {
    const { store, signer } = await fresh(algorithm);
    await expect(signer.sign(message, { signal: AbortSignal.abort() })).rejects.toEqual(
      failure("CANCELLED"),
    );
    expect(await nextOf(store)).toBe(0n);
  });

  test.each([algorithm, stateless])("stops %s from reading on", async (name) => {
    const { signer } = await fresh(name);
    const cancel = new AbortController();
    let chunks = 0;
    async function* long() {
      for (; chunks < 10; chunks++) {
        if (chunks === 2) cancel.abort();
        yield message;
      }
    }
    await expect(signer.sign(long, { signal: cancel.signal })).rejects.toEqual(
      failure("CANCELLED"),
    );
    expect(chunks).toBe(2);
  });
});

test("a progress callback that throws ends a stateless signature with its own error", async () => {
  const { signer } = await fresh(stateless);
  const thrown = new Error("the window is closed");
  const finish = vi.spyOn(SeededKey.prototype, "finish");
  function onProgress() {
    if (finish.mock.calls.length > 0) throw thrown;
  }
  await expect(signer.sign(message, { onProgress })).rejects.toBe(thrown);
});
