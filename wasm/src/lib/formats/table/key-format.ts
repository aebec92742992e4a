import { type KeyFacts, embeddedKeyFacts } from "../describe/facts.js";
import { keyRows } from "../describe/rows.js";
import type { Format } from "../model/format.js";
import type { EmbeddedKey } from "../model/key.js";

export type PublicKeyFacts = { kind: "public-key" } & KeyFacts;

/** Completes the row of a format that holds one public key and nothing else. */
export function keyFormat(
  row: Pick<Format<EmbeddedKey>, "names" | "recognise" | "parse">,
): Format<EmbeddedKey, PublicKeyFacts> {
  return {
    ...row,
    describe: (key, { algorithm }) => ({
      kind: "public-key",
      ...embeddedKeyFacts([key], algorithm),
    }),
    rows: keyRows,
    keys: (key) => [key],
  };
}
