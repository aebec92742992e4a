// RSA, ECDSA and ML-DSA on a Cortex-M4, as others have published them.
import records from "virtual:references";
import type { Needs } from "@leafsign/lab";
import { secondsOf } from "../../results/metrics";
import type { MeasureName } from "../state/measures";

/** The sizes are those of the standards. Where two works time a scheme, the faster is taken. */
const schemes = [
  { algorithm: "RSA-2048", work: "wolfssl-stm32", size: 256, key: 256 },
  { algorithm: "ECDSA-P256", work: "p256-cortex-m4", size: 64, key: 64 },
  { algorithm: "ML-DSA-44", work: "pqm4", size: 2420, key: 1312 },
  { algorithm: "ML-DSA-65", work: "pqm4", size: 3309, key: 1952 },
  { algorithm: "ML-DSA-87", work: "pqm4", size: 4627, key: 2592 },
];

export interface Reference {
  algorithm: string;
  citation: string;
  chip: string;
  verifyCycles: number;
  /** Their cycles at the user's clock. */
  figures: Partial<Record<MeasureName, number>>;
}

/** `hashImage` is our own SHA-256 over the image, which no work includes. */
export function referencesFor(needs: Needs, hashImage: number): Reference[] {
  return schemes.flatMap(({ algorithm, work, size, key }) => {
    const find = (operation: string) =>
      records.find(
        (r) => r.algorithm === algorithm && r.work === work && r.operation === operation,
      );
    const cyclesOf = (operation: string): number => {
      const record = find(operation);
      if (!record) return NaN;
      return record.cycles?.mean ?? (secondsOf(record) ?? NaN) * (record.platform.clockHz ?? NaN);
    };
    const verify = find("verify");
    if (!verify) return [];
    const check = cyclesOf("verify") / needs.clock;
    const onDevice = needs.signer === "device";
    const figures = {
      size,
      key,
      check,
      boot: check + hashImage,
      ram: (onDevice ? find("sign") : verify)?.stackBytes,
      ...(onDevice && {
        keygen: cyclesOf("keygen") / needs.clock,
        sign: cyclesOf("sign") / needs.clock,
      }),
    };
    const { citation, platform } = verify;
    return { algorithm, citation, chip: platform.chip, verifyCycles: cyclesOf("verify"), figures };
  });
}
