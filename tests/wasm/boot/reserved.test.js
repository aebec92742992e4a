// No way of signing an arbitrary message gives the signature of an image or an update.
import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { generateKey, memoryStore, openSigner, verify } from "../../../dist/esm/index.js";
import { image, tags, testKey } from "../../support/boot.js";
import { failure, useWarmScratch } from "../signing/support.js";

const scratch = useWarmScratch();
const header = image(testKey("any"), { payload: Buffer.alloc(1) }).subarray(0, 96);
const updateHeader = Buffer.concat([tags.TRUST, header.subarray(16)]);
const refusal = failure("INVALID_ARGUMENT", /starts with the tag/);
const stateless = "SLH-DSA-SHA2-n16-h4-d2-a4-k8-w16";

async function newSigner(algorithm) {
  const store = memoryStore();
  await generateKey({ algorithm, store });
  return openSigner({ store });
}

/** Pieces of a size, all in one buffer that is used again. */
async function* inPieces(bytes, size) {
  const buffer = Buffer.alloc(size);
  for (let at = 0; at < bytes.length; at += size) {
    yield buffer.subarray(0, 0);
    yield buffer.subarray(0, bytes.copy(buffer, 0, at, at + size));
  }
}

test("a tagged message is refused however it is cut, at no leaf's cost", async () => {
  const signer = await newSigner("LMS-SHA256-H5-W1");
  for (const message of [header, updateHeader, tags.IMAGE]) {
    await expect(signer.sign(message)).rejects.toEqual(refusal);
    await expect(signer.sign(new Blob([message]))).rejects.toEqual(refusal);
    for (let size = 1; size < 20; size++) {
      await expect(signer.sign(() => inPieces(message, size))).rejects.toEqual(refusal);
    }
  }
  expect(await signer.remaining()).toBe(32n);
});

test("a message that only comes near a tag is signed as it is", async () => {
  const signer = await newSigner("LMS-SHA256-H5-W1");
  const shifted = Buffer.concat([Buffer.alloc(2), header]);
  for (const message of [Buffer.alloc(0), header.subarray(0, 15), shifted, tags.STORE]) {
    for (const size of [1, 7, 18, 19]) {
      const { signature } = await signer.sign(() => inPieces(message, size));
      expect(verify({ publicKey: signer.publicKey, message, signature })).toBe(true);
    }
  }
});

test("a message cannot take on a tag after its start was judged", async () => {
  const message = Buffer.from(header).fill(0, 0, 1);
  const harmless = Buffer.from(message);
  const store = memoryStore();
  await generateKey({ algorithm: "LMS-SHA256-H5-W1", store });
  const signer = await openSigner({ store });
  // The key is read again between the first reading of the message and its signing.
  const read = store.read.bind(store);
  store.read = () => header.copy(message) && read();
  const { signature } = await signer.sign(message);
  expect(message).toEqual(header);
  expect(verify({ publicKey: signer.publicKey, message: harmless, signature })).toBe(true);
});

test("SLH-DSA refuses in every mode, at every reading, and the pure mode's disguise", async () => {
  const signer = await newSigner(stateless);
  for (const mode of [{}, { context: Buffer.of(1) }, { preHash: "SHA2-256" }, { internal: true }]) {
    await expect(signer.sign(header, mode)).rejects.toEqual(refusal);
  }
  let readings = 0;
  const turncoat = () => inPieces(readings++ === 0 ? Buffer.alloc(96) : header, 96);
  await expect(signer.sign(turncoat)).rejects.toEqual(refusal);

  const disguised = (message) =>
    signer.sign(Buffer.concat([Buffer.alloc(2), message]), { internal: true });
  await expect(disguised(header)).rejects.toEqual(refusal);
  const message = header.subarray(1);
  const { signature } = await disguised(message);
  expect(verify({ algorithm: stateless, publicKey: signer.publicKey, message, signature })).toBe(
    true,
  );
});

test("the command refuses a file, a pipe and their digest", async (context) => {
  const { path, succeed, refuse, json } = scratch(context);
  await succeed("keygen --algorithm LMS-SHA256-H5-W1 --out k");
  writeFileSync(path("header"), header);
  await refuse("sign --key k.key header", /tag of an image, which only leafsign image sign/);
  await refuse("sign --key k.key --digest SHA2-256 header", /tag of an image/);
  await refuse("sign --key k.key --out s -", /tag of a trust-store update/, {
    input: updateHeader,
  });
  expect(await json("inspect k.key")).toMatchObject({ remaining: "32" });
});
