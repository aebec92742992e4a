// An example is signed when it is asked for, under a key that is then thrown away.
import { SeededKey, encodePublicKey, parameterSet, randomBytes, sha256 } from "@leafsign/lib";

export interface Example {
  algorithm: string;
  /** A leaf of a stateful key. */
  index?: bigint;
  keyFormat: "raw" | "pem" | "hex" | "c";
  /** Set if the key file does not identify its parameter set. */
  named?: true;
  mishap?: "changed file" | "short signature" | "signed digest";
}

type ExampleFiles = Record<"key" | "signature" | "file", File>;

const endings = { raw: "pub", pem: "pem", hex: "hex", c: "h" };

export function makeExample({ algorithm, index, keyFormat, mishap }: Example): ExampleFiles {
  const key = new SeededKey(algorithm, randomBytes(parameterSet(algorithm).seedBytes));
  const image = randomBytes(48 * 1024);
  const publicKey = encodePublicKey({ publicKey: key.publicKey(), algorithm }, keyFormat);
  const signature = key.sign(mishap === "signed digest" ? sha256(image) : image, { index });
  key.close();
  if (mishap === "changed file") image.set([~(image[0] ?? 0)]);
  const file = (bytes: Uint8Array, name: string): File => new File([bytes.slice()], name);
  return {
    key: file(publicKey, `example.${endings[keyFormat]}`),
    signature: file(
      mishap === "short signature" ? signature.subarray(0, -24) : signature,
      "firmware.bin.sig",
    ),
    file: file(image, "firmware.bin"),
  };
}
