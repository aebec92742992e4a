import { toHex } from "../../util/bytes.js";
import { signatureCandidates } from "../../binding/verification.js";
import { unreadable } from "../../util/refusal.js";
import { parseAsn1 } from "./asn1.js";
import { cmsContainer } from "./cms.js";
import type { Container } from "./container.js";
import { coseContainer } from "./cose.js";
import { certificateContainer } from "./x509.js";

// How each kind starts, in hex. An SLH-DSA signature starts with random bytes, so these look far
// enough in that one almost never matches; if it does, it is refused, not misread.
const sequence = "30(?:[0-7].|80|81..|82.{4}|83.{6}|84.{8}|85.{10})";
const protectedHeader = "(?:40|4[1-9a-f]|5[0-7]|58..|59.{4})[ab]";
const starts = {
  cms: new RegExp(`^${sequence}06092a864886f70d0107`),
  certificate: new RegExp(`^${sequence}${sequence}(?:a0030201|02[01])`),
  cose: new RegExp(`^(?:d2|d862)84${protectedHeader}`),
  untaggedCose: new RegExp(`^84(?:${protectedHeader}.0[1-4]|40a0|40a[1-7]0[1-4])`),
};

export function sniff(bytes: Uint8Array): keyof typeof starts | undefined {
  const start = toHex(bytes.subarray(0, 24));
  return (Object.keys(starts) as (keyof typeof starts)[]).find((kind) => starts[kind].test(start));
}

/** What has a bare signature's exact shape is one, however it starts. */
export function isContainer(bytes: Uint8Array): boolean {
  return sniff(bytes) !== undefined && signatureCandidates(bytes).length === 0;
}

/** `bytes` are binary: any PEM or other text has been decoded. */
export function readContainer(bytes: Uint8Array): Container {
  switch (sniff(bytes)) {
    case "cms":
      return cmsContainer(parseAsn1(bytes, "the CMS file"));
    case "certificate":
      return certificateContainer(parseAsn1(bytes, "the certificate"));
    case undefined:
      throw unreadable("it is not an X.509 certificate, CMS SignedData or a COSE message");
    default:
      return coseContainer(bytes);
  }
}
