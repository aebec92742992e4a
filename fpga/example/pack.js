// Lays out a signature and its image as icebreaker.v reads them, from 1 MiB into the flash.
import { readFileSync, writeFileSync } from "node:fs";
import { command } from "../scripts/command.js";

const [signatureAt, imageAt, flashLeft] = [8, 0x20000, 0xf00000];

command("pack.js SIGNATURE IMAGE OUT", (signaturePath, imagePath, out) => {
  const [signature, image] = [readFileSync(signaturePath), readFileSync(imagePath)];
  if (signatureAt + signature.length > imageAt) {
    throw new Error(`${signaturePath} is too long to be a signature`);
  }
  if (imageAt + image.length > flashLeft) {
    throw new Error(
      `${imagePath} is over the ${flashLeft - imageAt} bytes that the flash has left`,
    );
  }
  const head = Buffer.alloc(imageAt, 0xff);
  head.writeUInt32BE(signature.length, 0);
  head.writeUInt32BE(image.length, 4);
  signature.copy(head, signatureAt);
  writeFileSync(out, Buffer.concat([head, image]), { flag: "wx" });
});
