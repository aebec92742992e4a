// A signature as its standard encodes it. It is verified when no other format claims the file.
import { type SignatureFacts, candidatesFor, signatureFacts } from "../describe/facts.js";
import { signatureRows } from "../describe/rows.js";
import type { Format } from "../model/format.js";

export const bareSignature: Format<Uint8Array, { kind: "signature" } & SignatureFacts> = {
  names: { signature: "signature", attached: "Signature, then message" },
  recognise: (bytes, hints = {}) => candidatesFor(bytes, hints).length > 0,
  parse: (bytes) => bytes,
  describe: (bytes, hints) => ({
    kind: "signature",
    ...signatureFacts(bytes, candidatesFor(bytes, hints)),
  }),
  rows: signatureRows,
};
