// The key file of xmss-reference. Only its public half is read.
import { xmssKeyPairIn } from "../../private-key/recognise.js";
import { equalBytes } from "../../util/bytes.js";
import { unreadable } from "../../util/refusal.js";
import { keyFormat } from "./key-format.js";

export const xmssKeyPair = keyFormat({
  names: { "xmss-keypair": "xmss-reference key pair" },
  recognise: (bytes) => xmssKeyPairIn(bytes) !== undefined,
  parse(bytes) {
    const pair = xmssKeyPairIn(bytes);
    const secretCode = bytes.subarray(pair?.publicKey.length).subarray(0, 4);
    if (!pair || !equalBytes(secretCode, bytes.subarray(0, 4))) {
      throw unreadable("the halves of the xmss-reference key pair have different type codes");
    }
    const scheme = { algorithm: pair.indexBytes === 4 ? "xmss" : "xmssmt" };
    return { holder: "xmss-keypair", publicKey: pair.publicKey, scheme };
  },
});
