// Certificates (RFC 5280, section 4.1). Names, dates and extensions are not judged.
import { equalBytes, toHex } from "../../util/bytes.js";
import { unreadable } from "../../util/refusal.js";
import type { ContainerFacts } from "../describe/facts.js";
import type { Container } from "../model/container.js";
import type { EmbeddedSignature, Format } from "../model/format.js";
import { readIdentifier } from "../syntax/algorithm-identifier.js";
import { type Element, Tag, parseAsn1, sequenceInHex } from "../syntax/asn1.js";
import { containerFormat } from "./container-format.js";
import { fromKeyInfo } from "./spki.js";

const name = "X.509 certificate";
const tags = { issuerUniqueId: 0x81, subjectUniqueId: 0x82, extensions: 0xa3 };
const subjectKeyIdentifier = "2.5.29.14";

export interface Certificate {
  signed: Element;
  serialNumber: Element;
  innerAlgorithm: Element;
  issuer: Element;
  keyInfo: Element;
  extensions: Element[];
  algorithm: Element;
  signature: Element;
}

/** The outer three fields, which revocation lists and certificate requests have too. */
function readEnvelope(element: Element): Pick<Certificate, "signed" | "algorithm" | "signature"> {
  const outer = element.fields();
  const signed = outer.take(Tag.sequence, "the signed part");
  const algorithm = outer.take(Tag.sequence, "the signature's algorithm");
  const signature = outer.last(Tag.bitString, "the signature");
  return { signed, algorithm, signature };
}

/** Lenient about unused bits, because a malformed certificate has still used a leaf. */
export function embeddedSignature(envelope: ReturnType<typeof readEnvelope>): EmbeddedSignature {
  return { signature: envelope.signature.contents.subarray(1), message: envelope.signed.encoded };
}

export function readCertificate(element: Element): Certificate {
  const { signed, algorithm, signature } = readEnvelope(element);
  const fields = signed.fields();
  fields.optional(Tag.context0);
  const serialNumber = fields.take(Tag.integer, "the serial number");
  const innerAlgorithm = fields.take(Tag.sequence, "the signed algorithm");
  const issuer = fields.take(Tag.sequence, "the issuer");
  fields.take(Tag.sequence, "the validity");
  fields.take(Tag.sequence, "the subject");
  const keyInfo = fields.take(Tag.sequence, "the subject's key");
  fields.optional(tags.issuerUniqueId);
  fields.optional(tags.subjectUniqueId);
  const extensions = fields.optional(tags.extensions)?.children[0]?.children ?? [];
  fields.end("the subject's key and the extensions");
  return {
    signed,
    serialNumber,
    innerAlgorithm,
    issuer,
    keyInfo,
    extensions,
    algorithm,
    signature,
  };
}

export function keyIdentifierOf({ extensions }: Certificate): Uint8Array | undefined {
  const extension = extensions.find(({ children }) => children[0]?.oid() === subjectKeyIdentifier);
  const value = extension?.children.at(-1)?.octets();
  return value && parseAsn1(value, "the key identifier").octets();
}

/** Whether the length is definite and as short as it can be (X.690, section 10.1). */
function hasDerLength({ encoded, contents }: Element): boolean {
  const length = toHex(encoded.subarray(1, encoded.length - contents.length));
  return contents.length < 0x80 ? length.length === 2 : /^8[1-4](?!00)/.test(length);
}

function certificateContainer(element: Element): Container {
  const { signed, innerAlgorithm, algorithm, signature } = readCertificate(element);
  // The signature does not cover these lengths, so BER would give one certificate many forms.
  if (![element, signature].every(hasDerLength)) throw element.malformed("it is not DER");
  const flaw = equalBytes(innerAlgorithm.encoded, algorithm.encoded)
    ? undefined
    : "the certificate names one algorithm inside its signed part and another outside";
  return {
    kind: "certificate",
    name,
    content: signed.encoded,
    signers: [{ ...readIdentifier(algorithm), signature: signature.bits(), flaw }],
  };
}

const common = containerFormat({
  names: { certificate: name },
  start: new RegExp(`^${sequenceInHex}${sequenceInHex}(?:a0030201|02[01])`),
  parse: (bytes) => parseAsn1(bytes, "the certificate"),
  container: certificateContainer,
  keys: (element) => [fromKeyInfo("certificate", readCertificate(element).keyInfo)],
});

/** A certificate signs only itself, so it has no content to report, extract or detach. */
export const certificate: Format<Element, ContainerFacts> = {
  ...common,
  describe: (element) => ({ ...common.describe(element), contentBytes: undefined }),
  signatures: (element) => [embeddedSignature(readEnvelope(element))],
  verify(element, key, request) {
    if (request.onContent) throw unreadable("a certificate has no content to extract");
    return common.verify(element, key, request);
  },
  verifyDetached(_element, _key, { signature }) {
    throw unreadable(
      `${signature.name} is a certificate: give it as the key, or alone as the file`,
    );
  },
};
