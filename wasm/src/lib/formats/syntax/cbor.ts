import { type DecodeOptions, Tagged, Token, Tokenizer, Type, decode } from "cborg";
import { LeafsignError, messageOf } from "../../util/errors.js";
import { limits } from "../../util/limits.js";
import { unreadable } from "../../util/refusal.js";

class BoundedTokenizer extends Tokenizer {
  private items = 0;

  override next(): Token {
    if (++this.items > limits.cborItems) {
      throw unreadable(`the CBOR has more than ${limits.cborItems} items`);
    }
    const token = super.next();
    // JavaScript would take the float 1.0 for the label 1.
    return token.type === Type.float ? new Token(Type.float, Number.NaN) : token;
  }
}

const options: DecodeOptions = {
  useMaps: true,
  rejectDuplicateMapKeys: true,
  allowIndefinite: true,
  allowUndefined: true,
  allowBigInt: true,
  tags: new Proxy({}, { get: (_, tag) => Tagged.decoder(Number(tag)) }),
};

/** All of `bytes` as one item. Maps are `Map`s, and tags are `Tagged`. */
export function parseCbor(bytes: Uint8Array): unknown {
  try {
    return decode(bytes, { ...options, tokenizer: new BoundedTokenizer(bytes, options) });
  } catch (cause) {
    if (cause instanceof LeafsignError) throw cause;
    const detail = messageOf(cause).replace("CBOR decode error: ", "").slice(0, 100);
    if (detail.includes("too many terminals")) throw unreadable("other data follows the CBOR");
    throw unreadable(`the CBOR is cut or damaged (${detail})`, cause);
  }
}
