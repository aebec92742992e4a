// An example is signed when it is asked for, under a key that is then thrown away.
import { randomBytes } from "@leafsign/lib/util/bytes";
import { sha256 } from "@leafsign/lib/binding/digest";
import { parameterSet } from "@leafsign/lib/binding/parameter-set";
import { SeededKey } from "@leafsign/lib/binding/seeded-key";
import { encodePublicKey } from "@leafsign/lib/formats/keys/encode";
import type { Example } from "./example-files";
import type { Role } from "./form";

const endings = { raw: "pub", pem: "pem", hex: "hex", c: "h" };

export function makeExample({ algorithm, index, keyFormat, mishap }: Example): Record<Role, File> {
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
