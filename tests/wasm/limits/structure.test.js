// Nesting, counts and declared lengths.
import * as boot from "../../support/boot.js";
import { seeded } from "../../support/bytes.js";
import {
  certificate,
  cms,
  coseSign,
  coseSign1,
  join,
  nested,
  pem,
  signerInfo,
  tree,
  treeKey,
} from "../formats/containers.js";
import { cmsStart, coseStart, edge, nulls, opening, underCaps } from "./table.js";

const content = seeded("content", 20);
const badLength = /^INVALID_ARGUMENT: .*a length in it is wrong/;

/** The elements of `cms({ content, certificates: [] })`, and the depth of its list of certificates. */
const [ownElements, ownDepth] = [37, 4];
const cmsWith = (extra) => opening(cms({ content, certificates: [extra] }));
/** Its unprotected header holds arrays within arrays. A tag, five fields and a label come besides. */
const coseOfItems = (count) => {
  const deep = Array.from({ length: count - 8 }).reduce((inner) => [inner], 0);
  return opening(coseSign1({ content, open: [[99, deep]] }));
};
const signer = signerInfo({ content });

const [platform, exchange] = ["platform", "exchange"].map((label) => boot.testKey(label));
const keys = [boot.entries.platformKey(platform), boot.entries.exchangeKey(exchange)];
const revoked = (label, leaves) =>
  boot.entries.revoked({ id: seeded(`${label}`, 32) }, ...Array(leaves).fill(0));
/** Revocations of 36 to 68 bytes, with this size in all. */
const revocations = (size) =>
  Array.from({ length: size / 36 }, (_, place) => revoked(place, place ? 0 : (size % 36) / 4));
const updating = (changes, store = boot.store(keys)) => ({
  store,
  update: boot.update(exchange, { platform, changes }),
});
const storeOf = (size) => boot.store([...keys, ...revocations(size - boot.store(keys).length)]);
const image = boot.image(platform, { payload: content });
const imageWith = (offset) => ({
  key: { publicKey: platform.publicKey, algorithm: "lms" },
  image: boot.withWord(image, offset, 2 ** 32 - 1),
});

underCaps({ seconds: 10 }, [
  ...edge(
    "the depth of ASN.1",
    "openContainer",
    32,
    (n) => cmsWith(nested(n - ownDepth)),
    /nested more than 32 deep/,
  ),
  ...edge(
    "elements of ASN.1",
    "openContainer",
    20_000,
    (n) => cmsWith(nulls(n - ownElements)),
    /more than 20000 elements/,
  ),
  ...edge("items of CBOR", "openContainer", 1000, coseOfItems, /more than 1000 items/),
  ...edge(
    "signers of CMS",
    "openContainer",
    16,
    (n) => opening(cms({ content, signers: Array(n).fill(signer) })),
    /more than 16 signers/,
  ),
  ...edge(
    "signers of CMS that holds the key",
    "readPublicKey",
    16,
    (n) => cms({ content, certificates: [certificate()], signers: Array(n).fill(signer) }),
    /more than 16 signers/,
  ),
  ...edge(
    "signers of COSE",
    "openContainer",
    16,
    (n) => opening(coseSign({ content, signers: Array(n).fill([-46, tree]) })),
    /more than 16 signers/,
  ),
  ...edge(
    "blocks of PEM",
    "readPublicKey",
    1000,
    (n) => join(pem("KEY", treeKey).repeat(n)),
    /more than 1000 PEM blocks/,
  ),
  [
    "a million indefinite lengths",
    "openContainer",
    cmsStart(Buffer.alloc(2e6, "3080", "hex")),
    /nested more than 32 deep/,
  ],
  ["a million elements", "openContainer", cmsStart(nulls(1e6)), /more than 20000 elements/],
  [
    "a million arrays within arrays",
    "openContainer",
    coseStart(Buffer.alloc(1e6, 0x9f)),
    /more than 1000 items/,
  ],
  ["a million tags", "openContainer", coseStart(Buffer.alloc(1e6, 0xc1)), /more than 1000 items/],
  ...["0484ffffffff", "3088ffffffffffffffff"].map((hex) => [
    `ASN.1 that declares ${hex}`,
    "openContainer",
    cmsStart(Buffer.from(hex, "hex")),
    /longer than what holds it/,
  ]),
  ...["5affffffff", "7affffffff", "9affffffff", "baffffffff", "5bffffffffffffffff"].map((hex) => [
    `CBOR that declares ${hex}`,
    "openContainer",
    coseStart(Buffer.from(hex, "hex")),
    /cut or damaged/,
  ]),
  [
    "a C array that declares 2^64 bytes",
    "readSignature",
    join("char a[18446744073709551616] = {1};"),
    /declared with/,
  ],
  ["an image that declares a payload of 4 GiB", "checkImage", imageWith(28), badLength],
  ["an image that declares a signature of 4 GiB", "checkImage", imageWith(96), badLength],
  [
    "a store that declares 4 GiB of entries",
    "readStore",
    boot.withWord(boot.store(keys), 36, 2 ** 32 - 4),
    badLength,
  ],
  ...edge("a trust store's bytes", "readStore", 16_384, storeOf, badLength, { step: 4 }),
  ...edge(
    "a trust store's bytes after an update",
    "applyUpdate",
    16_384,
    (n) => updating([revoked("new", 0)], storeOf(n - 36)),
    /would be over 16 KB/,
    { step: 4 },
  ),
  ...edge(
    "an update's bytes of entries",
    "applyUpdate",
    512,
    (n) => updating(revocations(n)),
    /over 512 bytes/,
    { step: 4 },
  ),
  ...edge(
    "leaves of a revocation",
    "readStore",
    12,
    (n) => boot.store([...keys, revoked("key", n)]),
    /^INVALID_ARGUMENT: .*entry/,
  ),
]);
