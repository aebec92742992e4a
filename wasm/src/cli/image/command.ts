import { type Command, Option } from "commander";
import { type ImageFields, defaultLoadAddress, prepareImage } from "../../lib/boot/image.js";
import { bootKindOf } from "../../lib/binding/boot.js";
import { asAddress } from "../../lib/formats/check/boot-verdict.js";
import { parseAddress, parseWord } from "../common/numbers.js";
import { printWarning } from "../common/output.js";
import { readWhole, refusing } from "./inputs.js";
import {
  type ExportFlags,
  type SignFlags,
  addExportOptions,
  addOutputOptions,
  addSignOptions,
} from "./options.js";
import { type Draft, addAttach, exportToSign, signHere } from "./signing.js";
import { addImageVerify } from "./verify.js";

/** Any payload can be signed, but these are usually a mistake. */
function warnOfLikelyMistake(path: string, payload: Uint8Array): void {
  const start = String.fromCharCode(...payload.subarray(0, 11));
  if (start.startsWith("\x7fELF") || /^:[\dA-F]{10}/.test(start)) {
    printWarning(
      `${path} is ELF or Intel HEX, and the bootloader runs only objcopy -O binary's output`,
    );
  }
  if (bootKindOf(payload) === "image") printWarning(`${path} is an image already`);
}

function draftOf(path: string, fields: ImageFields): Draft {
  return {
    kind: "image",
    inputs: [path],
    async prepare(key) {
      const payload = await readWhole(path, "payload");
      warnOfLikelyMistake(path, payload);
      return refusing(`cannot make an image of ${path}`, () => prepareImage(payload, key, fields));
    },
  };
}

function withFields(command: Command): Command {
  return command
    .argument("<file>", "the payload, or - for standard input")
    .requiredOption("--version <number>", "a device that has booted it refuses lower", parseWord)
    .addOption(
      new Option("--load-address <address>", "where the image's first byte is flashed")
        .argParser(parseAddress)
        .default(defaultLoadAddress, asAddress(defaultLoadAddress)),
    );
}

export function addImage(program: Command): void {
  const image = program
    .command("image")
    .description("sign and verify firmware images for secure boot")
    .addHelpText(
      "after",
      "\nExample:\n  leafsign image sign --key release.key --version 1 --out app.img app.bin",
    );

  addOutputOptions(
    addSignOptions(withFields(image.command("sign").description("make a signed image"))),
    "the image",
    "image sign --key release.key --version 1 --out app.img app.bin",
  ).action((file: string, flags: SignFlags & ImageFields) => signHere(draftOf(file, flags), flags));

  addImageVerify(image);

  const prepare = image.command("prepare").description("make an image for an HSM to sign");
  addOutputOptions(
    addExportOptions(withFields(prepare)),
    "the unsigned image",
    "image prepare --key hsm.pub --version 1 --out app.unsigned --to-sign app.tbs app.bin",
  ).action((file: string, flags: ExportFlags & ImageFields) =>
    exportToSign(draftOf(file, flags), flags),
  );

  addAttach(
    image,
    "image",
    "image attach --key hsm.pub --signature app.sig --out app.img app.unsigned",
  );
}
