// The entries of a store or an update, as objects. The core decides whether they are allowed.
import { hbs_family, hbs_trust_kind } from "../../generated/abi.js";
import { keyOf } from "../binding/abi.js";
import { isFamilyWord } from "../keys/names.js";
import { concat, fromBigInt, fromHex, toHex } from "../util/bytes.js";
import { LeafsignError } from "../util/errors.js";
import { Fields } from "../util/fields.js";
import { type BootKey, idBytes, useKey } from "./key.js";
import { BootModule, requireWord, sharedModule } from "../binding/boot.js";

export type KeyRole = "platform-key" | "exchange-key" | "image-key";

/** An empty `leaves` revokes the key, a partial path a subtree, and a full path one signature. */
type Revocation =
  | { kind: "revoked-leaves"; id: string; leaves: number[] }
  | { kind: "revoked-image" | "removed-exchange-key"; id: string };

export type Change = { kind: KeyRole; key: BootKey } | Revocation;
export type Entry = Change & { id: string };

function encodeKey(kind: hbs_trust_kind, key: BootKey): Uint8Array {
  const module = new BootModule();
  useKey(module, key);
  const size = module.exports.bootKeyEntry(kind);
  if (size > 0) return module.take(size);
  const message = `${key.algorithm} is a research set, and a trust store holds only standard ones`;
  throw new LeafsignError("INVALID_KEY", message);
}

function encode(change: Change): Uint8Array {
  const kind = hbs_trust_kind[change.kind];
  if ("key" in change) return encodeKey(kind, change.key);
  const id = fromHex(change.id);
  if (id?.length !== idBytes)
    throw new LeafsignError("INVALID_ARGUMENT", "an id has 64 hex digits");
  const leaves = "leaves" in change ? change.leaves : [];
  const body = leaves.map((leaf) => fromBigInt(requireWord(leaf, "a leaf"), 4));
  return concat([Uint8Array.of(kind, 0, 0, 4 * leaves.length), id, ...body]);
}

export function encodeEntries(changes: Change[]): Uint8Array {
  return concat(changes.map(encode));
}

function algorithmOf(entry: Uint8Array): string {
  const module = sharedModule();
  module.put(entry);
  const family = keyOf(hbs_family, module.exports.bootEntryFamily());
  return isFamilyWord(family) ? family : module.takeName();
}

/** For bytes that the core has found well formed. */
export function decodeEntries(bytes: Uint8Array): Entry[] {
  const entries: Entry[] = [];
  for (const fields = new Fields(bytes); !fields.exact;) {
    const head = fields.bytes(4);
    const [number = 0, , , bodyBytes = 0] = head;
    const id = toHex(fields.bytes(idBytes));
    const kind = keyOf(hbs_trust_kind, number);
    if (kind === "revoked-leaves") {
      const leaves = Array.from({ length: bodyBytes / 4 }, () => fields.number(4));
      entries.push({ kind, id, leaves });
    } else if (kind === "revoked-image" || kind === "removed-exchange-key") {
      entries.push({ kind, id });
    } else {
      const publicKey = new Uint8Array(fields.bytes(bodyBytes));
      entries.push({ kind, id, key: { publicKey, algorithm: algorithmOf(head) } });
    }
  }
  return entries;
}
