import type { Outline } from "../cost/outline.js";

interface SignatureField {
  name: string;
  bytes: number;
}

/** What a signature's bytes are made of. They add up to its size. */
export function signatureFields({
  layers,
  fewTime,
  family,
  signatureBytes,
}: Outline): SignatureField[] {
  const total = (values: (layer: Outline["layers"][0]) => number): number =>
    layers.reduce((sum, layer) => sum + layer.n * values(layer), 0);
  const fields = [
    { name: "One-time signatures", bytes: total(({ chains }) => chains) },
    { name: "Authentication paths", bytes: total(({ height }) => height) },
  ];
  if (fewTime) {
    fields.push({ name: family === "SPHINCS-256" ? "HORST" : "FORS", bytes: fewTime.bytes });
  }
  const rest = signatureBytes - fields.reduce((sum, { bytes }) => sum + bytes, 0);
  const hasChildKeys = family === "HSS" && layers.length > 1;
  const name = hasChildKeys ? "Child keys, headers, randomizers" : "Header and randomizer";
  return [...fields, { name, bytes: rest }];
}
