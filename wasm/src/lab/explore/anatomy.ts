import type { Outline } from "../cost/outline.js";

interface SignaturePart {
  name: string;
  bytes: number;
}

/** What a signature's bytes are made of. They add up to its size. */
export function signatureParts({
  layers,
  fewTime,
  family,
  signatureBytes,
}: Outline): SignaturePart[] {
  const total = (values: (layer: Outline["layers"][0]) => number): number =>
    layers.reduce((sum, layer) => sum + layer.n * values(layer), 0);
  const parts = [
    { name: "One-time signatures", bytes: total(({ chains }) => chains) },
    { name: "Authentication paths", bytes: total(({ height }) => height) },
  ];
  if (fewTime) {
    parts.push({ name: family === "SPHINCS-256" ? "HORST" : "FORS", bytes: fewTime.bytes });
  }
  const rest = signatureBytes - parts.reduce((sum, { bytes }) => sum + bytes, 0);
  const hasChildKeys = family === "HSS" && layers.length > 1;
  const name = hasChildKeys ? "Child keys, headers, randomizers" : "Header and randomizer";
  return [...parts, { name, bytes: rest }];
}
