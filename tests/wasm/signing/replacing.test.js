// What a command may write over, and what an image may carry.
import { createHash, generateKeyPairSync } from "node:crypto";
import * as fs from "node:fs";
import { expect, test } from "vitest";
import { signImage } from "../../../dist/esm/formats.js";
import { holdsPrivateKey } from "../../../dist/esm/lib/private-key/recognise.js";
import { image, testKey } from "../../support/boot.js";
import { seeded } from "../../support/bytes.js";
import { der, join, oid, oids, pem, sequence } from "../formats/containers.js";
import { spellings, unmarked } from "../formats/spellings.js";
import { failure, fresh, message, useWarmScratch } from "./support.js";

const scratch = useWarmScratch();
const small = "LMS-SHA256-H5-W1";
const notOwn = /is not this key's, or is no signature \(--force/;

async function withKey(context, algorithm = small) {
  const place = scratch(context);
  await place.succeed(`keygen --algorithm ${algorithm} --out k`);
  return {
    ...place,
    write: (name, bytes) => fs.writeFileSync(place.path(name), bytes),
    next: async () => (await place.json("inspect k.key")).next,
  };
}

test.for([
  small,
  "LMS-SHA256_192-H10-W1",
  "HSS-SHA256-H5-W1-H5-W1",
  "XMSS-SHA2_10_192",
  "XMSSMT-SHA2_20/4_192",
  "SLH-DSA-SHA2-128f",
  "SLH-DSA-SHA2-n16-h12-d1-a3-k5-w16",
  "SPHINCS+-SHAKE-192f",
  "SPHINCS-256",
])(
  "%s: sign replaces its own signature of a file that has changed, and no other",
  async (algorithm, context) => {
    const { succeed, refuse, read, write, next, path } = await withKey(context, algorithm);
    await succeed(`keygen --algorithm ${algorithm} --out other`);
    for (const build of [1, 2, 3]) {
      write("f", `build ${build}`);
      await succeed("sign --key k.key f");
      if (build === 2) fs.rmSync(path("k.key.cache"), { recursive: true, force: true });
    }
    await succeed(`verify --key k.pub --algorithm ${algorithm} --signature f.sig f`);

    await succeed("sign --key other.key --out theirs f");
    write("text", "x".repeat(read("f.sig").length));
    write("zeros", Buffer.alloc(read("f.sig").length));
    write("attached", join(read("f.sig"), read("f")));
    fs.symlinkSync("theirs", path("link"));
    const names = ["theirs", "text", "zeros", "attached", "link"];
    const before = [names.map(read), await next()];
    for (const name of names) await refuse(`sign --key k.key --out ${name} f`, notOwn);
    expect([names.map(read), await next()]).toEqual(before);

    await succeed("sign --key k.key --force --out link f");
    await succeed(`verify --key k.pub --algorithm ${algorithm} --signature theirs f`);
  },
);

test("sign knows its signature from any leaf, and fills an empty file", async (context) => {
  const { succeed, json, write } = await withKey(context, "HSS-SHA256-H5-W1-H5-W1");
  write("f.sig", "");
  for (const to of [0, 40, 600, 1022]) {
    if (to > 0) await succeed(`skip --key k.key --to ${to}`);
    write("f", `build ${to}`);
    expect((await json("sign --key k.key f")).index).toBe(String(to));
  }
  expect((await json("sign --key k.key --digest sha384 f")).index).toBe("1023");
});

const rsa = generateKeyPairSync("rsa", { modulusLength: 1024 });
const ec = generateKeyPairSync("ec", { namedCurve: "P-256" });
const ed = generateKeyPairSync("ed25519");
const locked = { cipher: "aes-128-cbc", passphrase: "x" };
const exported = ({ privateKey }, type, format, more) =>
  Buffer.from(privateKey.export({ type, format, ...more }));
const openSsh = join("openssh-key-v1\0", seeded("ssh", 200));
const xmssPublic = join([0, 0, 0, 1], seeded("xmss", 64));
const ours = Buffer.from(await (await fresh(small)).store.read());

const keys = {
  ours,
  "PKCS#8": exported(ed, "pkcs8", "der"),
  "PKCS#8, encrypted": exported(ec, "pkcs8", "der", locked),
  "PKCS#8 in PEM": exported(ed, "pkcs8", "pem"),
  "PKCS#8 in PEM, encrypted": exported(ec, "pkcs8", "pem", locked),
  "PKCS#1": exported(rsa, "pkcs1", "der"),
  "PKCS#1 in PEM, encrypted": exported(rsa, "pkcs1", "pem", locked),
  SEC1: exported(ec, "sec1", "der"),
  "SEC1 in PEM": exported(ec, "sec1", "pem"),
  "PKCS#12": sequence(der(2, [3]), sequence(oid(oids.data), der(0xa0, der(4, seeded("p", 900))))),
  OpenSSH: openSsh,
  "OpenSSH in PEM": Buffer.from(pem("OPENSSH PRIVATE KEY", openSsh)),
  JWK: Buffer.from(JSON.stringify(ec.privateKey.export({ format: "jwk" }))),
  "xmss-reference": join(xmssPublic, [0, 0, 0, 1], seeded("s", 68), xmssPublic.subarray(4)),
};

test.for(Object.entries(keys))("%s is known as a private key in every spelling", ([, key]) => {
  const missed = Object.entries({ ...spellings, ...unmarked }).filter(
    ([, spell]) => !holdsPrivateKey(Buffer.from(spell(key))),
  );
  expect(missed.map(([name]) => name)).toEqual([]);
});

const keyPem = String(keys["PKCS#8 in PEM"]);
const flash = Buffer.alloc(2 ** 20, 0xff).fill("LSKY", 0xa0000, 0xa0004);
const secrets = {
  ...keys,
  "ours in hex": ours.toString("hex"),
  "ours in base64 and UTF-16": Buffer.from(`\ufeff${ours.toString("base64")}\r\n`, "utf16le"),
  "ours as a variable": `# CI\nKEY=${ours.toString("base64")}\n`,
  "PEM in UTF-16": Buffer.from(`\ufeff${keyPem}`, "utf16le"),
  "PEM after a long chain": pem("CERTIFICATE", seeded("c", 900)).repeat(1200) + keyPem,
  "PEM in JSON": JSON.stringify({ format: 1, private_key: keyPem }),
  "PEM with padding": join(keyPem, Buffer.alloc(100)),
  "a board's flash": flash,
};

test("no command writes over a private key, a count or a trust store", async (context) => {
  const { succeed, refuse, read, write, path, next } = await withKey(context);
  await succeed("trust create --platform-key k.pub --out store");
  const hsm = testKey("hsm");
  write("hsm.pub", hsm.publicKey);
  write("image", image(hsm, { payload: message }));
  await succeed("image prepare --key hsm.pub --version 1 --out unsigned --to-sign tbs f");
  write("tbs.sig", hsm.sign(read("tbs")));
  await succeed("trust update --store store --key k.key --add-exchange-key hsm.pub --out update");
  const change = "--store store --add-exchange-key hsm.pub";
  const lines = [
    "sign --key k.key f --force --out x.pub",
    "sign --key k.key f --force --out link",
    "sign --key k.key f --out x.pub",
    "convert k.pub --force --out x.pub",
    "verify --key hsm.pub image --force --extract x.pub",
    "inspect k.key --save-public-key x.pub",
    "image sign --key k.key --version 1 f --force --out x.pub",
    "image prepare --key hsm.pub --version 1 f --force --to-sign new --out x.pub",
    "image prepare --key hsm.pub --version 1 f --force --out new --to-sign x.pub",
    "image attach --key hsm.pub --signature tbs.sig unsigned --force --out x.pub",
    "trust create --platform-key k.pub --force --out x.pub",
    `trust update --key k.key ${change} --force --out x.pub`,
    `trust prepare --key k.pub ${change} --force --to-sign new --out x.pub`,
    "trust apply --store store update --force --out x.pub",
    "board keygen --emulate new --algorithm LMS-SHA256-H5-W1 --force --out x",
    "board status --emulate new --force --out x",
    "board sign --emulate new f --force --out x.pub",
  ];
  fs.symlinkSync("x.pub", path("link"));
  for (const [what, content] of Object.entries({
    ...secrets,
    counter: join("LEAFCNT\0", seeded("counter", 100)),
    record: join("LEAFREC\0", seeded("record", 100)),
    store: read("store"),
  })) {
    write("x.pub", content);
    for (const line of lines) await refuse(line, /never replaced|exists as a trust store/);
    await refuse("convert k.pub --force --out link", /not a plain file/);
    await refuse("bench --algorithm SHA256 --save link", /cannot save to link/);
    expect(read("x.pub").equals(Buffer.from(content)), what).toBe(true);
  }
  expect([await next(), fs.existsSync(path("new"))]).toEqual(["1", false]);

  const old = read("store");
  fs.symlinkSync("store", path("store.link"));
  await succeed("trust apply --store store.link update");
  expect(read("store")).not.toEqual(old);
});

test("an emulated board's flash is kept while it has a key", async (context) => {
  const { succeed, refuse, json } = await withKey(context);
  const { id } = await json(`board keygen --emulate flash --algorithm ${small} --out device`);
  await refuse("convert k.pub --force --out flash", /a board's flash with a private key/);
  await succeed(`board erase ${id} --emulate flash`);
  await succeed("convert k.pub --force --out flash");
});

test("no image carries a private key", async (context) => {
  const { refuse, write, next, path } = await withKey(context);
  const { signer } = await fresh(small);
  for (const content of Object.values(secrets)) {
    write("payload", content);
    await refuse("image sign --key k.key --version 1 --out new payload", /stay secret/);
    await refuse("image prepare --key k.pub --version 1 --out new --to-sign t payload", /secret/);
    await expect(signImage({ signer, version: 1, payload: Buffer.from(content) })).rejects.toEqual(
      failure("INVALID_ARGUMENT", /private key/),
    );
  }
  expect([await next(), fs.existsSync(path("new"))]).toEqual(["0", false]);
});

test("what only resembles a private key is signed and replaced", async (context) => {
  const { succeed, write, read } = await withKey(context);
  const labels = "-----BEGIN RSA PRIVATE KEY-----\0-----END RSA PRIVATE KEY-----\0";
  for (const content of [
    join([0, 0x80, 1, 0x20], seeded("code", 500), labels, "A".repeat(64)),
    "The file starts with -----BEGIN PRIVATE KEY-----, and is kept elsewhere.\n",
    rsa.publicKey.export({ type: "spki", format: "der" }),
    rsa.publicKey.export({ type: "pkcs1", format: "der" }),
    ec.publicKey.export({ type: "spki", format: "pem" }),
    JSON.stringify(ec.publicKey.export({ format: "jwk" })),
    createHash("sha512").digest("hex"),
    Buffer.alloc(204),
    Buffer.alloc(2 ** 20, 0xff),
  ]) {
    write("x", content);
    await succeed("image sign --key k.key --version 1 --force --out image x");
    await succeed("convert k.pub --force --out x");
    expect(read("x")).toEqual(read("k.pub"));
  }
});
