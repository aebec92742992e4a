// COSE_Sign1, COSE_Sign and COSE_Key (RFC 9052), with HSS/LMS (RFC 8778).
import { Tagged, encode } from "cborg";
import { concat } from "../../util/bytes.js";
import { excerpt, unreadable } from "../../util/refusal.js";
import { parseCbor } from "./cbor.js";
import { type Container, type Signer, requireFewSigners } from "./container.js";

const tags = { sign1: 18, sign: 98 };
const header = { algorithm: 1, critical: 2, contentType: 3, keyId: 4 };
const keyField = { type: 1, algorithm: 3, operations: 4, publicKey: -1 };
const hss = { algorithm: -46, keyType: 5 };
const verifyOperation = 2;

type LabelMap = Map<unknown, unknown>;

function malformed(why: string): Error {
  return unreadable(`the COSE message is malformed: ${why}`);
}

function bytesOf(value: unknown, what: string): Uint8Array {
  if (!(value instanceof Uint8Array)) throw malformed(`${what} is not a byte string`);
  return value;
}

function listOf(value: unknown, length: number, what: string): unknown[] {
  if (!Array.isArray(value) || value.length !== length) {
    throw malformed(`${what} is not an array of ${length}`);
  }
  return value;
}

function mapOf(value: unknown): LabelMap {
  if (!(value instanceof Map)) throw malformed("a header is not a map");
  return value;
}

function shown(label: unknown): string {
  if (typeof label === "string") return excerpt(label);
  return Number.isInteger(label) ? String(label) : "(none that can be read)";
}

/** Section 3.1: a message fails if it marks as critical what the reader does not process. */
function criticalFlaw(signed: LabelMap, unsigned: LabelMap): string | undefined {
  if (unsigned.has(header.critical)) return "the list of critical headers is not protected";
  if (!signed.has(header.critical)) return undefined;
  const labels = signed.get(header.critical);
  if (!Array.isArray(labels) || labels.length === 0) return "the list of critical headers is empty";
  const understood: unknown[] = Object.values(header);
  for (const label of labels) {
    if (!understood.includes(label)) return `the critical header ${shown(label)} is not understood`;
    if (!signed.has(label)) return `the critical header ${shown(label)} is not a protected one`;
  }
  return undefined;
}

function readHeaders(protectedPart: unknown, unprotectedPart: unknown) {
  const encoded = bytesOf(protectedPart, "the protected header");
  const signed = mapOf(encoded.length === 0 ? new Map() : parseCbor(encoded));
  const unsigned = mapOf(unprotectedPart);
  const isRepeated = [...unsigned.keys()].some((label) => signed.has(label));
  return {
    encoded,
    algorithm: signed.get(header.algorithm) ?? unsigned.get(header.algorithm),
    flaw: isRepeated
      ? "a header is both protected and unprotected"
      : criticalFlaw(signed, unsigned),
  };
}

type Headers = ReturnType<typeof readHeaders>;

/** The head of an item is that of a number, under another major type (RFC 8949, section 3). */
function head(majorType: number, size: number): Uint8Array {
  return encode(size).map((byte, place) => (place === 0 ? byte | (majorType << 5) : byte));
}

/** Section 4.4: the Sig_structure up to the payload's bytes, with no external data. */
function preamble(context: string, layers: Headers[], payloadBytes: number): Uint8Array {
  const fields = [context, ...layers.map(({ encoded }) => encoded), new Uint8Array(0)];
  const encoded = fields.map((field) => encode(field));
  return concat([head(4, fields.length + 1), ...encoded, head(2, payloadBytes)]);
}

/** The signer's own headers are the last of `layers`. */
function signer(context: string, layers: Headers[], signature: unknown): Signer {
  const algorithm = layers.at(-1)?.algorithm;
  return {
    label: `COSE algorithm ${shown(algorithm)}`,
    scheme: algorithm === hss.algorithm ? { algorithm: "hss" } : undefined,
    signature: bytesOf(signature, "a signature"),
    preamble: (size) => preamble(context, layers, size),
    flaw: layers.find(({ flaw }) => flaw !== undefined)?.flaw,
  };
}

export function coseContainer(bytes: Uint8Array): Container {
  const item = parseCbor(bytes);
  const tag = item instanceof Tagged ? item.tag : undefined;
  const message = listOf(item instanceof Tagged ? item.value : item, 4, "it");
  const [protectedPart, unprotectedPart, payload, last] = message;
  const body = readHeaders(protectedPart, unprotectedPart);
  const content = payload === null ? undefined : bytesOf(payload, "the payload");
  if (tag === tags.sign1 || (tag === undefined && !Array.isArray(last))) {
    return { kind: "cose-sign1", content, signers: [signer("Signature1", [body], last)] };
  }
  if ((tag ?? tags.sign) !== tags.sign || !Array.isArray(last)) {
    throw malformed("it has no list of signers");
  }
  requireFewSigners("cose-sign", last);
  const signers = last.map((entry) => {
    const [own, ownUnprotected, signature] = listOf(entry, 3, "a signer");
    return signer("Signature", [body, readHeaders(own, ownUnprotected)], signature);
  });
  return { kind: "cose-sign", content, signers };
}

export function isCoseKey(item: unknown): item is LabelMap {
  return (
    item instanceof Map && Number.isInteger(item.get(keyField.type)) && item.has(keyField.publicKey)
  );
}

/** RFC 8778, section 3. */
export function readCoseKey(key: LabelMap): Uint8Array {
  const publicKey = key.get(keyField.publicKey);
  const algorithm = key.get(keyField.algorithm) ?? hss.algorithm;
  if (key.get(keyField.type) !== hss.keyType || algorithm !== hss.algorithm) {
    throw unreadable("the COSE_Key is not for HSS/LMS");
  }
  const operations = key.get(keyField.operations) ?? [verifyOperation];
  if (!Array.isArray(operations) || !operations.includes(verifyOperation)) {
    throw unreadable("the COSE_Key's key_ops do not allow verifying");
  }
  if (!(publicKey instanceof Uint8Array)) throw unreadable("the COSE_Key has no public key");
  return publicKey;
}
