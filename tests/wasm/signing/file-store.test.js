// The file store in one process, where each race can be lost at a chosen step.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { afterEach, expect, test, vi } from "vitest";
import { adoptKey, changePassphrase, generateKey, inspectKey } from "../../../dist/esm/index.js";
import { fileStore } from "../../../dist/esm/node.js";
import { failure, scratch } from "./support.js";

const [mine, theirs] = [Buffer.from("mine"), Buffer.from("theirs")];
const systemError = (code) => Object.assign(new Error(code), { code });

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** `step` runs just before the next such call, and may throw in its place. */
function beforeNext(name, step) {
  const original = fs.promises[name];
  const spy = vi.spyOn(fs.promises, name).mockImplementationOnce(async (...args) => {
    step(...args);
    return original(...args);
  });
  syncBuiltinESMExports();
  return spy;
}

function newStore(context) {
  const { path, read } = scratch(context);
  return { file: path("k.key"), store: fileStore(path("k.key")), stored: () => read("k.key") };
}

test.each([undefined, ""])("%j is no path", (path) => {
  expect(() => fileStore(path)).toThrow(failure("INVALID_ARGUMENT", /path must be/));
});

test("a missing key cannot be updated", async (context) => {
  await expect(newStore(context).store.update(() => mine)).rejects.toEqual(
    failure("KEY_NOT_FOUND"),
  );
});

test("a new key is not even drafted beside one that exists", async (context) => {
  const { file, store } = newStore(context);
  fs.writeFileSync(file, theirs);
  const open = beforeNext("open", () => {});
  expect([await store.create(mine), open.mock.calls]).toEqual([false, []]);
});

test("a key that appears at the last moment is not overwritten", async (context) => {
  const { file, store, stored } = newStore(context);
  beforeNext("link", () => fs.writeFileSync(file, theirs));
  expect([await store.create(mine), stored()]).toEqual([false, theirs]);
});

test("only a file system with no hard links gets a rename, and never over a key", async (context) => {
  const { file, store, stored } = newStore(context);
  const failLink = (code, meanwhile) =>
    beforeNext("link", () => {
      meanwhile?.();
      throw systemError(code);
    });
  failLink("EIO");
  await expect(store.create(mine)).rejects.toEqual(failure("STORE_FAILED", /EIO/));
  failLink("EPERM", () => fs.writeFileSync(file, theirs));
  await expect(store.create(mine)).rejects.toEqual(failure("STORE_FAILED"));
  expect(stored()).toEqual(theirs);
  fs.rmSync(file);
  for (const code of ["EPERM", "EISDIR"]) {
    failLink(code);
    expect([await store.create(mine), stored()]).toEqual([true, mine]);
    fs.rmSync(file);
  }
});

test("a writer whose draft was removed starts again from the rival's state", async (context) => {
  const { file, store, stored } = newStore(context);
  fs.writeFileSync(file, "old");
  beforeNext("rename", (draft) => {
    fs.rmSync(draft);
    fs.writeFileSync(file, theirs);
  });
  await store.update((key) => Buffer.concat([key, mine]));
  expect(String(stored())).toBe("theirsmine");
});

test("a writer gives way to a rival that it sees only after making its draft", async (context) => {
  const { file, store, stored } = newStore(context);
  fs.writeFileSync(file, "old");
  vi.spyOn(performance, "now").mockReturnValue(0);
  beforeNext("open", (draft) => {
    fs.writeFileSync(`${draft}-rival`, theirs);
    beforeNext("unlink", (removed) => {
      expect(removed).toBe(draft);
      fs.renameSync(`${draft}-rival`, file);
    });
  });
  const change = vi.fn((key) => Buffer.concat([key, mine]));
  await store.update(change);
  expect([String(stored()), change.mock.calls.length]).toEqual(["theirsmine", 1]);
});

test("on Windows a rename waits for an open handle, and the file is flushed after it", async (context) => {
  const { file, store, stored } = newStore(context);
  fs.writeFileSync(file, "old");
  vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  const steps = [];
  beforeNext("rename", () => {
    const { open } = fs.promises;
    vi.spyOn(fs.promises, "open").mockImplementation(async (path, flags) => {
      const handle = await open(path, flags);
      const sync = handle.sync.bind(handle);
      handle.sync = () => (steps.push([path, flags, String(stored())]), sync());
      return handle;
    });
    syncBuiltinESMExports();
    throw systemError("EPERM");
  });
  await store.update(() => mine);
  expect(steps).toEqual([[fs.realpathSync(file), "r+", "mine"]]);
});

test("a file system with no modes does not expose a key", async (context) => {
  const { file, store } = newStore(context);
  await (await generateKey({ algorithm: "XMSS-SHA2_2_256", store })).close();
  fs.chmodSync(file, 0o777);
  expect((await inspectKey({ store })).refusal).toEqual(failure("KEY_EXPOSED"));
  const { open } = fs.promises;
  vi.spyOn(fs.promises, "open").mockImplementation((path, flags) => open(path, flags, 0o777));
  syncBuiltinESMExports();
  expect((await inspectKey({ store })).refusal).toBeUndefined();
});

test("a key that others can read is not finished, adopted or changed, except on Windows", async (context) => {
  const { file, store } = newStore(context);
  const generate = (options) => generateKey({ algorithm: "XMSS-SHA2_2_256", store, ...options });
  const [stop, exposed] = [new AbortController(), failure("KEY_EXPOSED")];
  await expect(generate({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toEqual(
    failure("CANCELLED"),
  );
  fs.chmodSync(file, 0o644);
  await expect(generate()).rejects.toEqual(exposed);
  fs.chmodSync(file, 0o600);
  await (await generate()).close();
  fs.chmodSync(file, 0o644);
  await expect(adoptKey({ store })).rejects.toEqual(exposed);
  await expect(changePassphrase({ store, newPassphrase: null })).rejects.toEqual(exposed);
  vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  expect((await inspectKey({ store })).refusal).toBeUndefined();
});

test("no key is made in a git work tree that cannot exclude it", async (context) => {
  const { path } = scratch(context);
  fs.mkdirSync(path(".git"));
  fs.writeFileSync(path(".git/info"), "");
  await expect(fileStore(path("k.key")).create(mine)).rejects.toEqual(
    failure("STORE_FAILED", /cannot exclude it/),
  );
  expect(fs.existsSync(path("k.key"))).toBe(false);
});

test("a signature leaves no copy of the secret in what was read", async (context) => {
  const { store, stored } = newStore(context);
  const signer = await generateKey({ algorithm: "XMSS-SHA2_2_256", store });
  const secret = stored().subarray(-161 - 96, -161 - 64);
  const handle = await fs.promises.open(process.execPath);
  const reads = vi.spyOn(Object.getPrototypeOf(handle), "readFile");
  const slices = vi.spyOn(Uint8Array.prototype, "slice");
  await handle.close();
  await signer.sign(mine);
  const copies = [...reads.mock.settledResults, ...slices.mock.results].map(({ value }) => value);
  vi.restoreAllMocks();
  expect(copies.filter(({ length }) => length === stored().length)).not.toEqual([]);
  expect(copies.filter((copy) => Buffer.from(copy).includes(secret))).toEqual([]);
});
