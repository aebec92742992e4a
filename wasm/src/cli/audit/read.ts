// The signatures in a file, in any form that `verify` reads.
import { bootKindOf } from "../../lib/binding/boot.js";
import { readSigned, signedBytesOf } from "../../lib/boot/signed-file.js";
import { concat, equalBytes } from "../../lib/util/bytes.js";
import { signatureCandidates } from "../../lib/binding/verification.js";
import { wholeImageOrSmall } from "../../lib/formats/verify/read-image.js";
import { type Element, Tag, parseAsn1 } from "../../lib/formats/containers/asn1.js";
import { signerCertificates } from "../../lib/formats/containers/cms.js";
import { isContainer, readContainer, sniff } from "../../lib/formats/containers/read.js";
import { type Lookahead, withLookahead } from "../../lib/util/input-file.js";
import { inMebibytes, limits } from "../../lib/util/limits.js";
import { familyOf, isLmsOrHss } from "../../lib/keys/names.js";
import { tryParse, unreadable } from "../../lib/util/refusal.js";
import { asText, charsetOf, decode } from "../../lib/text/decode.js";
import { fromPem, pemStart } from "../../lib/text/pem.js";
import type { AuditedKey, Fitted } from "../../lib/audit/key.js";
import { type DiskFile, partsOf } from "./walk.js";

export interface Found {
  fitted: Fitted;
  /** The message, if the file carries it: its bytes, or where in the file it starts. */
  carried?: Uint8Array | number | undefined;
  /** What is signed ahead of detached content of that size. */
  preamble?: ((contentBytes: number) => Uint8Array) | undefined;
}

/** `undefined` stands for bytes of no known form, and none for a form without a fitting signature. */
type Reading = Found[] | undefined;

const sampleBytes = 4096;

function fitting(key: AuditedKey, signature: Uint8Array, rest: Omit<Found, "fitted">): Found[] {
  const fitted = key.signatureOf(signature);
  return fitted ? [{ fitted, ...rest }] : [];
}

/** A revocation list and a request end as a certificate does, and use a leaf too. */
function inX509(element: Element, key: AuditedKey): Found[] {
  const fields = element.fields();
  const signed = fields.take(Tag.sequence, "the signed part");
  fields.take(Tag.sequence, "the signature's algorithm");
  const signature = fields.last(Tag.bitString, "the signature").contents.subarray(1);
  return fitting(key, signature, { carried: signed.encoded });
}

function inContainer(bytes: Uint8Array, key: AuditedKey): Found[] {
  if (sniff(bytes) === "certificate") return inX509(parseAsn1(bytes, "the certificate"), key);
  const { kind, content, signers } = readContainer(bytes);
  const certificates = kind === "cms" ? signerCertificates(parseAsn1(bytes, "the CMS file")) : [];
  return [
    ...signers.flatMap(({ signature, attributes, preamble }) => {
      const whole = content && (preamble ? concat([preamble(content.length), content]) : content);
      return fitting(key, signature, { carried: attributes?.encoded ?? whole, preamble });
    }),
    ...certificates.flatMap(({ signature, signed }) =>
      fitting(key, signature.contents.subarray(1), { carried: signed.encoded }),
    ),
  ];
}

/** LMS repeats the key's LM-OTS code after the leaf's number. XMSS has no such mark. */
function startsAsLms(bytes: Uint8Array, { set, publicKey }: AuditedKey): boolean {
  // The public key itself starts so too.
  if (!isLmsOrHss(set) || bytes.length <= publicKey.length + 8) return false;
  const code = publicKey.subarray(familyOf(set) === "hss" ? 8 : 4).subarray(0, 4);
  const hasCodeAt = (at: number) => equalBytes(bytes.subarray(at, at + 4), code);
  const startsWithZeros = (count: number) => bytes.subarray(0, count).every((byte) => byte === 0);
  const isFramed = startsWithZeros(3) && (bytes[3] ?? 0) < 8 && hasCodeAt(8);
  return isFramed || (startsWithZeros(1) && hasCodeAt(4));
}

function inBinary(bytes: Uint8Array, key: AuditedKey): Reading {
  const kind = bootKindOf(bytes);
  if (kind === "trust-store") return [];
  if (kind) {
    return fitting(key, readSigned(kind, bytes).signature, { carried: signedBytesOf(bytes) });
  }
  if (isContainer(bytes)) return inContainer(bytes, key);
  const fitted = key.signatureAt(bytes);
  if (fitted) {
    const rest = bytes.subarray(fitted.signature.length);
    return [{ fitted, carried: rest.length > 0 ? rest : undefined }];
  }
  if (signatureCandidates(bytes).length > 0) return [];
  if (startsAsLms(bytes, key))
    throw unreadable("it starts like a signature, but is cut or damaged");
  return undefined;
}

/** OpenPGP's armour looks like PEM, but is not. */
const withoutArmour = (text: string): string => text.replaceAll("-----BEGIN PGP ", "");

/** Source code and prose can mention PEM's first line, but seldom have it on a line of its own. */
function pemBlocksIn(text: string): Uint8Array[] {
  const isMeant = new RegExp(`^[ \\t]*${pemStart.source}[ \\t]*$`, "m").test(text);
  const blocks = isMeant ? fromPem(text) : tryParse(() => fromPem(text));
  return blocks?.filter((block) => block !== undefined) ?? [];
}

/** Whether the start of a file, which cannot be read whole, is or spells that of a signature. */
function startsAsSigned(start: Uint8Array, key: AuditedKey): boolean {
  const text = asText(start.subarray(0, sampleBytes));
  const digits = /^[\w+/-]{256}/.exec(text?.replace(/\s/g, "") ?? "")?.[0];
  const spelled = digits && tryParse(() => decode(new TextEncoder().encode(digits)).blocks[0]);
  const bytes = spelled instanceof Uint8Array ? spelled : start;
  return sniff(bytes) !== undefined || startsAsLms(bytes, key);
}

function inText(bytes: Uint8Array, text: string, key: AuditedKey): Reading {
  if (pemStart.test(text)) {
    const blocks = pemBlocksIn(withoutArmour(text));
    const readings = blocks.map((block) => inBinary(block, key));
    const isUnknown = !text.includes("BEGIN PGP ") && readings.every((reading) => !reading);
    return isUnknown ? undefined : readings.flatMap((reading) => reading ?? []);
  }
  let blocks: Uint8Array[];
  try {
    ({ blocks } = decode(bytes));
  } catch (error) {
    // Text that spells no bytes is an ordinary document.
    if (startsAsSigned(bytes, key)) throw error;
    return undefined;
  }
  return blocks[0] && inBinary(blocks[0], key);
}

async function hasPem(file: Lookahead, start: Uint8Array): Promise<boolean> {
  const decoder = new TextDecoder(charsetOf(start));
  let text = "";
  for await (const part of file.from(0)) {
    text = text.slice(-100) + decoder.decode(part, { stream: true });
    if (pemStart.test(withoutArmour(text))) return true;
  }
  return false;
}

async function inFile(file: Lookahead, key: AuditedKey): Promise<Reading> {
  const start = await file.peek(limits.keyOrSignatureBytes);
  const whole = await wholeImageOrSmall(file);
  // Known forms go first, because a signature of XMSS^MT can start with any bytes.
  const text = asText(whole ?? start);
  if (whole && text) return inText(whole, text, key);
  const fitted =
    text || bootKindOf(start) || isContainer(start) ? undefined : key.signatureAt(start);
  if (fitted) {
    const size = fitted.signature.length;
    return [{ fitted, carried: start.length > size ? size : undefined }];
  }
  if (whole) return inBinary(whole, key);
  if (startsAsSigned(start, key) || (text && (await hasPem(file, start)))) {
    throw unreadable(`it is over ${inMebibytes(limits.containerBytes)}, the most that is parsed`);
  }
  return undefined;
}

/** The packet tags of a detached OpenPGP signature, which is often named FILE.sig too. */
const openPgpSignature = [0x88, 0x89, 0xc2];

/** @throws for a file that cannot be opened, or that may hold a signature and cannot be read. */
export function signaturesIn(file: DiskFile, key: AuditedKey): Promise<Found[]> {
  return withLookahead({ ...file, parts: partsOf(file) }, async (ahead) => {
    const [first = 0] = await ahead.peek(1);
    const found = await inFile(ahead, key);
    if (found || !/\.sig$/i.test(file.name) || openPgpSignature.includes(first)) return found ?? [];
    throw unreadable("it is named as a signature, but is none that leafsign knows");
  });
}
