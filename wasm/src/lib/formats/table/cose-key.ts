// COSE_Key (RFC 9052, section 7) for HSS/LMS (RFC 8778, section 3).
import { tryParse, unreadable } from "../../util/refusal.js";
import { parseCbor } from "../syntax/cbor.js";
import { hssAlgorithm } from "./cose.js";
import { keyFormat } from "./key-format.js";

const field = { type: 1, algorithm: 3, operations: 4, publicKey: -1 };
const hssKeyType = 5;
const verifyOperation = 2;
const majorTypeOfMap = 5;

function isCoseKey(item: unknown): item is Map<unknown, unknown> {
  return item instanceof Map && Number.isInteger(item.get(field.type)) && item.has(field.publicKey);
}

export const coseKey = keyFormat({
  names: { "cose-key": "COSE_Key" },
  recognise: (bytes) =>
    (bytes[0] ?? 0) >> 5 === majorTypeOfMap && isCoseKey(tryParse(() => parseCbor(bytes))),
  parse(bytes) {
    const key = parseCbor(bytes);
    const isHss =
      isCoseKey(key) &&
      key.get(field.type) === hssKeyType &&
      (key.get(field.algorithm) ?? hssAlgorithm) === hssAlgorithm;
    if (!isHss) throw unreadable("the COSE_Key is not for HSS/LMS");
    const operations = key.get(field.operations) ?? [verifyOperation];
    if (!Array.isArray(operations) || !operations.includes(verifyOperation)) {
      throw unreadable("the COSE_Key's key_ops do not allow verifying");
    }
    const publicKey = key.get(field.publicKey);
    if (!(publicKey instanceof Uint8Array)) throw unreadable("the COSE_Key has no public key");
    return { holder: "cose-key", publicKey, scheme: { algorithm: "hss" } };
  },
});
