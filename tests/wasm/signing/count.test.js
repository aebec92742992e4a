// A key file's count and record, when they are damaged, or change at a chosen step.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  adoptKey,
  generateKey,
  inspectKey,
  memoryStore,
  skipSignatures,
  splitKey,
} from "../../../dist/esm/index.js";
import { flipped } from "../../support/bytes.js";
import { scratchFolder } from "../../support/scratch.js";
import { failure, fresh, message, nextOf, resealed, storeOn } from "./support.js";

const algorithm = "XMSS-SHA2_2_256";
const lostCount = failure("KEY_ROLLED_BACK", /its count in .* is missing or damaged/);

/** Where fields of a count start. */
const at = { magic: 0, version: 8, holder: 26 };

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** With the key `k.key`, which has signed once, and a record of its own. */
async function withKey() {
  const [folder, state] = [scratchFolder(), scratchFolder()];
  const path = (name) => join(folder, name);
  const storeAt = (name) => storeOn(state, path(name));
  const store = storeAt("k.key");
  const signer = await generateKey({ algorithm, store });
  await signer.sign(message);
  const count = path("k.key.state/counter");
  return {
    path,
    storeAt,
    store,
    signer,
    editCount: (edit) => fs.writeFileSync(count, edit(fs.readFileSync(count))),
    loseCount: () => fs.rmSync(count),
    loseRecord: () => fs.rmSync(join(state, "keys"), { recursive: true }),
    move: (from, to) => fs.renameSync(path(from), path(to)),
  };
}

/** `step` runs just before the next such call, and may throw in its place. */
function beforeNext(name, step) {
  const original = fs.promises[name];
  vi.spyOn(fs.promises, name).mockImplementationOnce(async (...args) => {
    step();
    return original(...args);
  });
  syncBuiltinESMExports();
}

const resealedFlip = (offset) => (file) => resealed(file, (body) => flipped(body, offset));

describe("a count", () => {
  test.each([
    ["with a wrong checksum", (file) => flipped(file, file.length - 1), lostCount],
    ["with a wrong magic", resealedFlip(at.magic), lostCount],
    ["of a later version", resealedFlip(at.version), failure("STORE_FAILED", /newer leafsign/)],
  ])("%s is not believed", async (_, edit, refusal) => {
    const { store, editCount } = await withKey();
    editCount(edit);
    expect((await inspectKey({ store })).refusal).toEqual(refusal);
  });

  test("that an earlier key left behind takes nothing from a new one", async () => {
    const { store, path } = await withKey();
    fs.rmSync(path("k.key"));
    const signer = await generateKey({ algorithm, store });
    expect((await signer.sign(message)).index).toBe(0n);
  });

  test("from another machine stops a key that is moved next to it", async () => {
    const { storeAt, editCount, move } = await withKey();
    editCount(resealedFlip(at.holder));
    move("k.key", "moved.key");
    move("k.key.state", "moved.key.state");
    expect((await inspectKey({ store: storeAt("moved.key") })).refusal).toEqual(lostCount);
  });

  test("that is lost with the record leaves a key that needs its lowest number", async () => {
    const { store, signer, loseCount, loseRecord } = await withKey();
    loseCount();
    loseRecord();
    await expect(signer.sign(message)).rejects.toEqual(failure("KEY_NOT_ADOPTED"));
    await expect(adoptKey({ store })).rejects.toEqual(failure("KEY_NOT_ADOPTED", /--from/));
  });
});

test("a key that is moved is no copy of another key that takes its place", async () => {
  const { store, storeAt, move } = await withKey();
  move("k.key", "moved.key");
  await generateKey({ algorithm, store });
  const { refusal, state } = await inspectKey({ store: storeAt("moved.key") });
  expect([refusal, state.next]).toEqual([undefined, 1n]);
});

test("two copies of a key cannot split the same numbers into files", async () => {
  const { storeAt } = await withKey();
  const [{ store }, copy] = [await fresh(algorithm), memoryStore()];
  await copy.create(await store.read());
  await splitKey({ store, into: storeAt("a.key"), count: 1n });
  await expect(splitKey({ store: copy, into: storeAt("b.key"), count: 1n })).rejects.toEqual(
    failure("STORE_FAILED", /some of its numbers went to .*a\.key/),
  );
});

describe("no signature is made", () => {
  test("if the count is removed at the last moment", async () => {
    const { signer, loseCount } = await withKey();
    beforeNext("mkdir", loseCount);
    await expect(signer.sign(message)).rejects.toEqual(failure("KEY_ROLLED_BACK", /was removed/));
  });

  test("if the record is removed at the last moment", async () => {
    const { signer, loseRecord } = await withKey();
    beforeNext("rename", loseRecord);
    await expect(signer.sign(message)).rejects.toEqual(failure("KEY_ROLLED_BACK"));
  });

  test("if the record is read-only, and no leaf is spent", async () => {
    const { store, signer } = await withKey();
    beforeNext("access", () => {
      throw new Error("read-only");
    });
    await expect(signer.sign(message)).rejects.toEqual(failure("STORE_FAILED", /read-only/));
    expect(await nextOf(store)).toBe(1n);
  });
});

test.each([
  ["skipping", (store) => skipSignatures({ store, to: 2n })],
  ["adopting", (store) => adoptKey({ store, from: 2n })],
])("%s spares another key that comes into the file", async (_, call) => {
  const { store, storeAt, move } = await withKey();
  await generateKey({ algorithm, store: storeAt("other.key") });
  // The cache is read after the key, and before its count.
  const cache = { get: async () => move("other.key", "k.key") };
  await expect(call({ ...store, cache })).rejects.toEqual(failure("INVALID_STATE", /another key/));
  expect(await nextOf(store)).toBe(0n);
});

test("a key that is missing for a moment is an error, and not the state of that key", async () => {
  const { store } = await withKey();
  const missing = Object.assign(new Error("missing"), { code: "ENOENT" });
  const get = async () =>
    beforeNext("open", () => {
      throw missing;
    });
  await expect(inspectKey({ store: { ...store, cache: { get } } })).rejects.toEqual(
    failure("KEY_NOT_FOUND"),
  );
});
