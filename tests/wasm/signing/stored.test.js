// The fixtures are what releases wrote. They are never regenerated, and their secrets are public.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  adoptKey,
  generateKey,
  inspectKey,
  openSigner,
  skipSignatures,
} from "../../../dist/esm/index.js";
import { projectText, root } from "../../support/paths.js";
import {
  copyFixtures,
  expectValid,
  failure,
  message,
  resealed,
  scratch,
  storeOn,
} from "./support.js";

const expectedOf = (fixtures) =>
  JSON.parse(projectText(`tests/fixtures/${fixtures}/expected.json`));

function restored(context, fixtures) {
  const place = scratch(context);
  copyFixtures(fixtures, place.folder);
  const store = (name) => storeOn(place.path("state"), place.path(name));
  const sign = async (name) =>
    (await (await openSigner({ store: store(name) })).sign(message)).index;
  return { ...place, store, sign };
}

async function expectSignsAsItDid(signer, facts, onProgress) {
  const { algorithm, index, signatureSha256 } = facts;
  const signed = await signer.sign(message, { deterministic: true, onProgress });
  expectValid({ algorithm, publicKey: Buffer.from(facts.publicKey, "hex") }, signed.signature);
  expect(signed.index?.toString()).toBe(index);
  expect(createHash("sha256").update(signed.signature).digest("hex")).toBe(signatureSha256);
}

test.each(["keys-v1", "keys-v2"])("each key of %s has its expectation", (fixtures) => {
  const names = readdirSync(`${root}/tests/fixtures/${fixtures}`);
  const keys = names.filter((name) => name.endsWith(".key"));
  expect(keys.sort()).toEqual(Object.keys(expectedOf(fixtures)).sort());
});

describe("a key of format 1", () => {
  test.for(Object.entries(expectedOf("keys-v1")))(
    "%s opens, with its cache, and signs as it did",
    async ([name, facts], context) => {
      const place = restored(context, "keys-v1");
      const store = place.store(name);
      const { algorithm, passphrase } = facts;
      const reports = [];
      const onProgress = (progress) => reports.push(progress);
      const signer = facts.unfinished
        ? await generateKey({ algorithm, store, onProgress })
        : await openSigner({ store, passphrase });
      await expectSignsAsItDid(signer, facts, onProgress);
      if (!signer.stateful) return;
      expect(reports[0]).toEqual(facts.unfinished);
      // A leafsign that knows only format 1 refuses any other number here.
      expect(place.read(name).readUInt16BE(8)).toBe(2);
      const again = await openSigner({ store, passphrase });
      expect((await again.sign(message)).index).toBe(BigInt(facts.index) + 1n);
    },
  );

  test("has a witness that still gives away an older state, which skip does not hide", async (context) => {
    const { store, sign } = restored(context, "keys-v1");
    await store("hss.key").update((key) => resealed(key, (body) => void body[body.length - 33]--));
    const refusal = failure("KEY_ROLLED_BACK");
    await expect(sign("hss.key")).rejects.toEqual(refusal);
    await expect(skipSignatures({ store: store("hss.key"), to: 50n })).rejects.toEqual(refusal);
    await adoptKey({ store: store("hss.key") });
    expect(await sign("hss.key")).toBe(41n);
  });

  test.for([
    ["no cache", (path) => rmSync(path("hss.key.cache"), { recursive: true })],
    ["a damaged witness", (path) => writeFileSync(path("hss.key.cache/v1-witness"), "damaged")],
  ])("with %s waits to be adopted", async ([, damage], context) => {
    const { store, sign, path, read } = restored(context, "keys-v1");
    damage(path);
    const before = read("hss.key");
    for (let i = 0; i < 2; i++) {
      await expect(sign("hss.key")).rejects.toEqual(failure("KEY_NOT_ADOPTED"));
    }
    expect(read("hss.key")).toEqual(before);
    await adoptKey({ store: store("hss.key") });
    expect(await sign("hss.key")).toBe(41n);
  });

  test("whose cache has trees and no witness yet needs no step", async (context) => {
    const { sign, path } = restored(context, "keys-v1");
    rmSync(path("hss.key.cache/v1-witness"));
    expect(await sign("hss.key")).toBe(41n);
  });

  test("is not migrated by inspecting it, and is by many signers at once", async (context) => {
    const { store, sign, read } = restored(context, "keys-v1");
    const before = read("hss.key");
    expect((await inspectKey({ store: store("hss.key") })).refusal).toBeUndefined();
    expect(read("hss.key")).toEqual(before);
    const indices = await Promise.all(Array.from({ length: 8 }, () => sign("hss.key")));
    expect(indices.map(Number).sort()).toEqual([41, 42, 43, 44, 45, 46, 47, 48]);
  });

  test("loses the draft that a killed signer left, and its copies are refused", async (context) => {
    const { sign, path, folder } = restored(context, "keys-v1");
    const draft = `.leafsign-${createHash("sha256").update("hss.key").digest("hex").slice(0, 12)}-0-a`;
    for (const copy of [draft, "copy.key"]) cpSync(path("hss.key"), path(copy));
    cpSync(path("hss.key.cache"), path("copy.key.cache"), { recursive: true });
    await expect(sign(draft)).rejects.toEqual(failure("KEY_NOT_ADOPTED"));
    expect(await sign("hss.key")).toBe(41n);
    expect(readdirSync(folder)).not.toContain(draft);
    await expect(sign("copy.key")).rejects.toEqual(failure("KEY_ROLLED_BACK"));
  });
});

describe("a key of format 2", () => {
  test.for(Object.entries(expectedOf("keys-v2")))(
    "%s is adopted, and signs as it did",
    async ([name, facts], context) => {
      const store = restored(context, "keys-v2").store(name);
      await adoptKey({ store });
      await expectSignsAsItDid(await openSigner({ store, passphrase: facts.passphrase }), facts);
    },
  );

  test("has a record that knows more than an older count", async (context) => {
    const { store, path } = restored(context, "keys-v2");
    renameSync(path("older-counter"), path("hss.key.state/counter"));
    expect((await inspectKey({ store: store("hss.key") })).refusal.code).toBe("KEY_ROLLED_BACK");
    expect(await adoptKey({ store: store("hss.key") })).toMatchObject({ next: 3n, end: 1000n });
  });
});
