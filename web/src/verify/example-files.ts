export interface Example {
  algorithm: string;
  /** A leaf of a stateful key. */
  index?: bigint;
  keyFormat: "raw" | "pem" | "hex" | "c";
  /** Whether the key's form leaves the set open. */
  named?: true;
  mishap?: "changed file" | "short signature" | "signed digest";
}

const lms = { algorithm: "LMS-SHA256_192-H5-W4", index: 3n, keyFormat: "c" } as const;

export const examples: Record<string, Example> = {
  "LMS, key as a C array": lms,
  "HSS, PEM key": { algorithm: "HSS-SHA256-H5-W4-H5-W4", index: 77n, keyFormat: "pem" },
  "XMSS^MT, hex key": {
    algorithm: "XMSSMT-SHA2_20/4_256",
    index: 9n,
    keyFormat: "hex",
    named: true,
  },
  "SLH-DSA, raw key": { algorithm: "SLH-DSA-SHA2-128f", keyFormat: "raw", named: true },
  "A changed file": { ...lms, mishap: "changed file" },
  "A signature cut short": { ...lms, mishap: "short signature" },
  "A signed digest": { ...lms, mishap: "signed digest" },
};
