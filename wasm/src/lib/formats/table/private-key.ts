// A private key is recognised only so that it can be refused by name.
import { privateKeyKind } from "../../private-key/recognise.js";
import { privateKeyError } from "../model/key.js";
import { keyFormat } from "./key-format.js";

export const privateKey = keyFormat({
  names: {},
  recognise: (bytes) => privateKeyKind(bytes) !== undefined,
  parse(bytes) {
    throw privateKeyError(privateKeyKind(bytes));
  },
});
