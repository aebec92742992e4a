// From the options of `trust update` to the changes that they ask for.
import { type Command, Option } from "commander";
import type { Change } from "../../lib/boot/entries.js";
import { type BootKey, keyIdOf } from "../../lib/boot/key.js";
import { type VerifiedFile, readSigned, verifySigned } from "../../lib/boot/signed-file.js";
import { type TrustStore, keyIn } from "../../lib/boot/trust.js";
import { setOfKey } from "../../lib/binding/inspect.js";
import { readSelfDescribingKey, readWhole, refusing } from "../image/inputs.js";
import { printWarning } from "../common/output.js";

const asId = (text: string) => (/^[\da-f]{64}$/i.test(text) ? text.toLowerCase() : undefined);

async function idOfKey(keyOrId: string): Promise<string> {
  return asId(keyOrId) ?? keyIdOf(await readSelfDescribingKey(keyOrId));
}

/** The image must verify, or an altered copy could revoke the wrong leaves. */
async function genuineImage(path: string, store: TrustStore): Promise<VerifiedFile> {
  const file = await readWhole(path, "image");
  return refusing(`cannot revoke by ${path}`, () =>
    verifySigned("image", file, keyIn(store, readSigned("image", file).keyId)),
  );
}

/** A level of HSS that the public key does not name may have any height up to this. */
const greatestHeight = 25;

function heightsOf({ publicKey, algorithm }: BootKey): number[] {
  const set = setOfKey(publicKey, algorithm);
  const unknown = Array<number>(set.complete ? 0 : set.unknownLevels).fill(greatestHeight);
  return set.stateful ? [...set.levels.map(({ h }) => h), ...unknown] : [];
}

interface Place {
  id: string;
  leaves: number[];
  heights: number[];
}

/** KEY:LEAF/LEAF..., or an image, whose last `dropped` leaves are left out. */
async function placeOf(text: string, store: TrustStore, dropped: number): Promise<Place> {
  const [, key, path] = /^(.+):(\d+(?:\/\d+)*)$/.exec(text) ?? [];
  const image = key === undefined ? await genuineImage(text, store) : undefined;
  const id = image?.keyId ?? (await idOfKey(key ?? ""));
  const heights = heightsOf(refusing(text, () => keyIn(store, id)));
  const leaves = path?.split("/").map(Number) ?? image?.leaves.slice(0, heights.length - dropped);
  if (heights.length === 0) {
    throw new Error(`${text}: a stateless key has no leaves to revoke: use --revoke-image`);
  }
  for (const [level, height] of heights.entries()) {
    if ((leaves?.[level] ?? 0) < 2 ** height) continue;
    throw new Error(`${text}: the leaves of level ${level} end at ${2 ** height - 1}`);
  }
  return { id, leaves: leaves ?? [], heights };
}

async function revokeTree(text: string, store: TrustStore): Promise<Change> {
  const { id, leaves, heights } = await placeOf(text, store, 1);
  if (heights.length === 1) throw new Error(`${text}: the key has one tree: use --revoke-key`);
  if (leaves.length >= heights.length) {
    throw new Error(`${text}: a lower tree is named by fewer than ${heights.length} leaves`);
  }
  return { kind: "revoked-leaves", id, leaves };
}

async function revokeSignature(text: string, store: TrustStore): Promise<Change> {
  const { id, leaves, heights } = await placeOf(text, store, 0);
  if (leaves.length === heights.length) return { kind: "revoked-leaves", id, leaves };
  throw new Error(
    `${text}: a signature is named by one leaf of each level, ${heights.length} here`,
  );
}

async function revokeKey(text: string, { entries }: TrustStore): Promise<Change> {
  const id = await idOfKey(text);
  if (!entries.some((entry) => entry.id === id)) {
    printWarning(`the trust store does not hold ${text}: this only keeps it from being added`);
  }
  return { kind: "revoked-leaves", id, leaves: [] };
}

async function revokeImage(text: string, store: TrustStore): Promise<Change> {
  const id = asId(text);
  if (id === undefined)
    return { kind: "revoked-image", id: (await genuineImage(text, store)).digest };
  printWarning(
    "a digest cannot be checked, and the SHA-256 of a file or a payload bars nothing: " +
      "after trust apply, see that image verify --store refuses the image",
  );
  return { kind: "revoked-image", id };
}

async function removeExchangeKey(text: string, store: TrustStore): Promise<Change> {
  const id = await idOfKey(text);
  refusing(text, () => keyIn(store, id));
  return { kind: "removed-exchange-key", id };
}

interface ChangeOption {
  option: Option;
  read(text: string, store: TrustStore): Promise<Change>;
}

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text, before: string[] | undefined) => [
    ...(before ?? []),
    text,
  ]);
}

const changeOptions = (): ChangeOption[] => [
  {
    option: repeatable("--add-exchange-key <key>", "platform key: authorise an exchange key"),
    read: async (path) => ({ kind: "exchange-key", key: await readSelfDescribingKey(path) }),
  },
  {
    option: repeatable("--remove-exchange-key <key>", "platform key: withdraw one"),
    read: removeExchangeKey,
  },
  {
    option: repeatable("--add-image-key <key>", "db: allow a key to sign images"),
    read: async (path) => ({ kind: "image-key", key: await readSelfDescribingKey(path) }),
  },
  { option: repeatable("--revoke-key <key>", "dbx: an image key, for good"), read: revokeKey },
  {
    option: repeatable("--revoke-tree <place>", "dbx: a lower tree, as KEY:3, or an image's"),
    read: revokeTree,
  },
  {
    option: repeatable("--revoke-signature <place>", "dbx: one, as KEY:3/7, or an image's"),
    read: revokeSignature,
  },
  {
    option: repeatable("--revoke-image <image>", "dbx: an image, or the digest that inspect shows"),
    read: revokeImage,
  },
];

export function addChangeOptions(command: Command): Command {
  for (const { option } of changeOptions()) command.addOption(option);
  return command;
}

function askedFor(flags: object): [string, ChangeOption][] {
  const given = flags as Record<string, string[] | undefined>;
  return changeOptions().flatMap((change) =>
    (given[change.option.attributeName()] ?? []).map((text): [string, ChangeOption] => [
      text,
      change,
    ]),
  );
}

/** The files that the changes may name. */
export function changeInputs(flags: object): string[] {
  return askedFor(flags).map(([text]) => text.replace(/:[\d/]+$/, ""));
}

export async function readChanges(flags: object, store: TrustStore): Promise<Change[]> {
  const changes: Change[] = [];
  for (const [text, change] of askedFor(flags)) changes.push(await change.read(text, store));
  if (changes.length > 0) return changes;
  throw new Error("name a change, such as --add-image-key or --revoke-key");
}
