// A public key as its standard encodes it.
import { keyCandidates } from "../../binding/inspect.js";
import { keyFormat } from "./key-format.js";

export const rawKey = keyFormat({
  names: { raw: "raw key" },
  recognise: (bytes) => keyCandidates(bytes).length > 0,
  parse: (publicKey) => ({ holder: "raw", publicKey }),
});
