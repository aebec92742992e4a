import type { Level, ParameterSet } from "../../lib/binding/parameter-set.js";

interface SignatureField {
  name: string;
  bytes: number;
}

/** What a signature's bytes are made of. They add up to its size. */
export function signatureFields({
  levels,
  fewTime,
  family,
  signatureBytes,
}: ParameterSet): SignatureField[] {
  const total = (values: (level: Level) => number): number =>
    levels.reduce((sum, level) => sum + level.n * values(level), 0);
  const fields = [
    { name: "One-time signatures", bytes: total(({ chains }) => chains) },
    { name: "Authentication paths", bytes: total(({ h }) => h) },
  ];
  if (fewTime) {
    fields.push({ name: family === "SPHINCS-256" ? "HORST" : "FORS", bytes: fewTime.bytes });
  }
  const rest = signatureBytes - fields.reduce((sum, { bytes }) => sum + bytes, 0);
  const hasChildKeys = family === "HSS" && levels.length > 1;
  const name = hasChildKeys ? "Child keys, headers, randomizers" : "Header and randomizer";
  return [...fields, { name, bytes: rest }];
}
