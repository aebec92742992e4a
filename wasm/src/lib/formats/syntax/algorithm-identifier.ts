// The algorithm of a key or a signature. A hash-based one has no parameters.
import { type Scheme, schemeOf } from "../../keys/oids.js";
import { type Element, Tag } from "./asn1.js";

/** What people most often bring by mistake. */
const otherAlgorithms = Object.entries({
  RSA: /^1\.2\.840\.113549\.1\.1\./,
  ECDSA: /^1\.2\.840\.10045\./,
  EdDSA: /^1\.3\.101\.11[23]$/,
  "ML-DSA": /^2\.16\.840\.1\.101\.3\.4\.3\.1[789]$/,
});

export interface Identifier {
  /** For error messages. */
  label: string;
  /** Absent if it is not hash-based. */
  scheme?: Scheme | undefined;
}

/** An AlgorithmIdentifier of a key or a signature. */
export function readIdentifier(element: Element): Identifier {
  const fields = element.fields();
  const oid = fields.take(Tag.oid, "an algorithm").oid();
  const scheme = schemeOf(oid);
  if (scheme) fields.end(`the algorithm ${oid}, which has no parameters`);
  const name = otherAlgorithms.find(([, pattern]) => pattern.test(oid))?.[0];
  return { label: name === undefined ? oid : `${name} (${oid})`, scheme };
}
