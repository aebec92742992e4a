// SubjectPublicKeyInfo (RFC 5280, section 4.1).
import { tryParse, unreadable } from "../../util/refusal.js";
import type { EmbeddedKey, KeyHolder } from "../model/key.js";
import { type Element, Tag, parseAsn1 } from "../syntax/asn1.js";
import { readKeyInfo } from "../syntax/spki.js";
import { keyFormat } from "./key-format.js";

export function fromKeyInfo(holder: KeyHolder, keyInfo: Element): EmbeddedKey {
  const { label, scheme, publicKey } = readKeyInfo(keyInfo);
  if (!scheme) throw unreadable(`its key is for ${label}, not for LMS, HSS, XMSS or SLH-DSA`);
  return { holder, publicKey, scheme };
}

export const spki = keyFormat({
  names: { spki: "SubjectPublicKeyInfo" },
  // A raw key can start like DER, so all of the file must have this shape.
  recognise(bytes) {
    if (bytes[0] !== Tag.sequence) return false;
    const [algorithm, key] = tryParse(() => parseAsn1(bytes, "the key").children) ?? [];
    return algorithm?.children[0]?.tag === Tag.oid && key?.tag === Tag.bitString;
  },
  parse: (bytes) => fromKeyInfo("spki", parseAsn1(bytes, "the key")),
});
