// Finds the public key in a file, whatever holds it.
import { equalBytes } from "../../util/bytes.js";
import { keyCandidates } from "../../binding/verification.js";
import { isPrivateKey } from "../../private-key/key-file.js";
import { type Element, Tag, parseAsn1 } from "../containers/asn1.js";
import { parseCbor } from "../containers/cbor.js";
import { signerCertificates } from "../containers/cms.js";
import { isCoseKey, readCoseKey } from "../containers/cose.js";
import { sniff } from "../containers/read.js";
import type { Scheme } from "../../keys/oids.js";
import { readKeyInfo } from "../containers/spki.js";
import { readCertificate } from "../containers/x509.js";
import { tryParse, unreadable } from "../../util/refusal.js";
import { type Encoding, decode } from "../../text/decode.js";

export type KeyHolder = "raw" | "spki" | "certificate" | "cms" | "cose-key" | "xmss-keypair";

export const holderNames: Record<KeyHolder, string> = {
  raw: "raw key",
  spki: "SubjectPublicKeyInfo",
  certificate: "X.509 certificate",
  cms: "CMS SignedData",
  "cose-key": "COSE_Key",
  "xmss-keypair": "xmss-reference key pair",
};

interface HeldKey {
  holder: KeyHolder;
  publicKey: Uint8Array;
  /** What the holder says that the key is for. */
  scheme?: Scheme;
}

export type FoundKey = HeldKey & { encoding: Encoding };

function privateKey(kind: string): Error {
  return unreadable(`it is a ${kind}, which must stay secret: give the public key instead`);
}

export function refuseOwnPrivateKey(bytes: Uint8Array): void {
  if (isPrivateKey(bytes)) throw privateKey("leafsign private key");
}

function fromKeyInfo(holder: KeyHolder, keyInfo: Element): HeldKey {
  const { label, scheme, publicKey } = readKeyInfo(keyInfo);
  if (!scheme) throw unreadable(`its key is for ${label}, not for LMS, HSS, XMSS or SLH-DSA`);
  return { holder, publicKey, scheme };
}

/** Random bytes can start like DER, so the whole of them must have one of these shapes. */
function fromDerKey(bytes: Uint8Array): HeldKey | undefined {
  if (bytes[0] !== Tag.sequence) return undefined;
  const element = tryParse(() => parseAsn1(bytes, "the key"));
  const [first, second, third] = element?.children ?? [];
  const isAlgorithm = (field?: Element) => field?.children[0]?.tag === Tag.oid;
  if (element && isAlgorithm(first) && second?.tag === Tag.bitString) {
    return fromKeyInfo("spki", element);
  }
  // RFC 5958: in the clear, and encrypted.
  if (
    (first?.tag === Tag.integer && isAlgorithm(second) && third?.tag === Tag.octetString) ||
    (isAlgorithm(first) && second?.tag === Tag.octetString)
  ) {
    throw privateKey("PKCS#8 private key");
  }
  return undefined;
}

/** The public key, then code || index || SK_SEED || SK_PRF || root || PUB_SEED. */
function fromXmssKeyPair(bytes: Uint8Array): HeldKey | undefined {
  for (const n of [24, 32, 64]) {
    const publicKey = bytes.subarray(0, 4 + 2 * n);
    const secretKey = bytes.subarray(publicKey.length);
    const indexBytes = secretKey.length - 4 - 4 * n;
    if (
      [3, 4, 5, 8].includes(indexBytes) &&
      equalBytes(secretKey.subarray(0, 4), publicKey.subarray(0, 4)) &&
      equalBytes(secretKey.subarray(-2 * n), publicKey.subarray(4))
    ) {
      const scheme = { algorithm: indexBytes === 4 ? "xmss" : "xmssmt" };
      return { holder: "xmss-keypair", publicKey, scheme };
    }
  }
  return undefined;
}

function fromCoseKey(bytes: Uint8Array): HeldKey | undefined {
  const isMap = (bytes[0] ?? 0) >> 5 === 5;
  const item = isMap ? tryParse(() => parseCbor(bytes)) : undefined;
  if (!isCoseKey(item)) return undefined;
  return { holder: "cose-key", publicKey: readCoseKey(item), scheme: { algorithm: "hss" } };
}

function fromContainer(bytes: Uint8Array): HeldKey[] | undefined {
  const kind = sniff(bytes);
  if (kind === "certificate") {
    return [fromKeyInfo(kind, readCertificate(parseAsn1(bytes, "the certificate")).keyInfo)];
  }
  if (kind === "cms") {
    const certificates = signerCertificates(parseAsn1(bytes, "the CMS file"));
    if (certificates.length === 0) throw unreadable("the CMS file lacks its signer's certificate");
    return certificates.map(({ keyInfo }) => fromKeyInfo(kind, keyInfo));
  }
  if (kind === "cose") throw unreadable("it is a COSE message, not a public key");
  return undefined;
}

function keysIn(bytes: Uint8Array): HeldKey[] {
  refuseOwnPrivateKey(bytes);
  const held = fromDerKey(bytes) ?? fromCoseKey(bytes) ?? fromXmssKeyPair(bytes);
  if (held) return [held];
  const raw: HeldKey[] = [{ holder: "raw", publicKey: bytes }];
  if (keyCandidates(bytes).length > 0) return raw;
  const contained = fromContainer(bytes);
  // DER that is cut or has something after it deserves better than "the wrong length".
  if (!contained && bytes[0] === Tag.sequence) parseAsn1(bytes, "the DER");
  return contained ?? raw;
}

export function findKey(file: Uint8Array): FoundKey {
  if (file.length === 0) throw unreadable("it is empty");
  const { encoding, blocks } = decode(file);
  const keys = blocks.flatMap(keysIn);
  const [key] = keys;
  if (!key) throw privateKey("private key");
  const isSame = ({ publicKey, scheme }: HeldKey) =>
    equalBytes(publicKey, key.publicKey) && JSON.stringify(scheme) === JSON.stringify(key.scheme);
  if (!keys.every(isSame)) {
    throw unreadable(`it has ${keys.length} keys: give a file with only the one that you trust`);
  }
  return { ...key, encoding };
}
