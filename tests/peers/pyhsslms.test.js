import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { verify } from "leafsign";
import { expect, test } from "vitest";
import { describe } from "../../dist/esm/lib/binding/inspect.js";
import { flipped, fromHex, seeded, toHex } from "../support/bytes.js";
import { useNative } from "../support/native.js";
import { root } from "../support/paths.js";
import { seedFor, signed } from "../support/signed.js";

const native = useNative();
const hashes = ["SHA256", "SHA256_192", "SHAKE256", "SHAKE256_192"];
const message = seeded("pyhsslms", 150);

const level = (hash, h, w, leaf) => ({ hash, h, w, leaf });
const sets = [
  ...hashes.flatMap((hash) =>
    [1, 2, 4, 8].map((w) => ({ hss: false, levels: [level(hash, 5, w, 3 * w)] })),
  ),
  { hss: true, levels: [level("SHA256", 10, 2, 1023)] },
  { hss: true, levels: [level("SHA256", 5, 4, 31), level("SHA256", 5, 1, 31)] },
  {
    hss: true,
    levels: [0, 1, 2, 3, 4, 5, 6, 7].map((i) => level("SHAKE256", 5, 1 + (i % 2), 4 * i)),
  },
  { hss: true, levels: [1, 0, 3, 2].map((i) => level(hashes[i], 5, 2, 9 + i)) },
].map(({ hss, levels }) => {
  const parts = levels.map(
    ({ hash, h, w }, i) => `${hash === levels[i - 1]?.hash ? "" : `-${hash}`}-H${h}-W${w}`,
  );
  const index = levels.reduce((sum, { h, leaf }) => (sum << BigInt(h)) + BigInt(leaf), 0n);
  return { hss, levels, index, algorithm: (hss ? "HSS" : "LMS") + parts.join("") };
});

async function pyhsslms(action, requests) {
  const script = join(root, "tests/peers/pyhsslms_peer.py");
  const running = promisify(execFile)(join(root, "build/venv/bin/python"), [script, action]);
  running.child.stdin.end(JSON.stringify(requests));
  return JSON.parse((await running).stdout);
}

test.each(sets)(
  "pyhsslms signs $algorithm, and we verify",
  async ({ hss, levels, algorithm, index }) => {
    const [theirs] = await pyhsslms("sign", [{ hss, levels, message: toHex(message) }]);
    const input = {
      algorithm,
      message,
      publicKey: fromHex(theirs.publicKey),
      signature: fromHex(theirs.signature),
    };
    const altered = { ...input, message: flipped(message, 0) };
    expect([verify(input), await native.verify(input)]).toEqual([true, true]);
    expect([verify(altered), await native.verify(altered)]).toEqual([false, false]);
    expect(describe(input.publicKey, input.signature)).toMatchObject({ set: { algorithm }, index });
  },
);

test.each(sets)("we sign $algorithm, and pyhsslms verifies", async ({ hss, algorithm, index }) => {
  const { publicKey, signature } = signed(algorithm, { index, message });
  const seed = seedFor(algorithm);
  expect(await native.sign({ algorithm, seed, index, message })).toEqual({ publicKey, signature });
  const request = { hss, publicKey: toHex(publicKey), signature: toHex(signature) };
  const requests = [message, flipped(message, 0)].map((bytes) => ({
    ...request,
    message: toHex(bytes),
  }));
  expect(await pyhsslms("verify", requests)).toEqual([true, false]);
});
