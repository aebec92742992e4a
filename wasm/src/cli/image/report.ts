import { asAddress } from "../../lib/formats/check/boot-verdict.js";
import type { Valid } from "../../lib/formats/model/verdict.js";

export function factsInWords({ algorithm, research, index, image, update }: Valid): string[] {
  const leaves = (image ?? update)?.leaves;
  return [
    image && `version ${image.version}`,
    image && `${image.payloadBytes} bytes for ${asAddress(image.loadAddress)}`,
    update && `update ${update.counter}`,
    algorithm,
    research ? "a research set" : undefined,
    index === undefined ? undefined : `signature number ${index}`,
    leaves?.includes("/") ? `leaves ${leaves}` : undefined,
  ].filter((fact) => fact !== undefined);
}

/** The signature's number is a string, because it can exceed 2^53. */
export function factsAsJson({ algorithm, research, index, image, update }: Valid): object {
  return { algorithm, research, index: index?.toString(), ...image, ...update };
}
