// Named lists of benchmarks. `make bench` records them, and anyone can rerun one on a board.
import { calibrationPlan } from "../cost/calibration.js";
import { lmsHashes, researchHashes, xmssForms, xmssHashes, xmssName } from "../explore/hashes.js";
import { draftShapes } from "../explore/policy.js";
import { type Operation, primitiveOperations } from "../bench/operations.js";
import { type WorkloadRequest, primitiveNames } from "../bench/workload.js";

function each(algorithms: string[], operations: Operation[], runs?: number): WorkloadRequest[] {
  return algorithms.flatMap((algorithm) =>
    operations.map((operation) => ({ algorithm, operation, runs })),
  );
}

/** A set for each combination of family, hash, length and form. */
export function setOfEachKind(): string[] {
  return [
    ...lmsHashes.map((hash) => `LMS-${hash}-H10-W4`),
    ...xmssHashes.flatMap((hash) => xmssForms.map((form) => xmssName(hash, "10") + form)),
    "XMSS-CHACHA_10_256",
    ...["SHA2", "SHAKE"].flatMap((hash) => [128, 192, 256].map((n) => `SLH-DSA-${hash}-${n}s`)),
    "SPHINCS-256",
  ];
}

/** A hash's rows in Campos et al., Table 9, 10 or 11. Their LMS has the HSS prefix. */
export function camposSets(hash: string, shape: "5" | "10" | "10/2"): string[] {
  const xmss = `XMSS${shape === "10/2" ? "MT" : ""}-${hash === "SHA256" ? "SHA2" : hash}_${shape}_256`;
  const levels = (w: number): string =>
    shape === "10/2" ? `-H5-W${w}`.repeat(2) : `-H${shape}-W${w}`;
  return [
    ...xmssForms.slice(0, hash === "SHAKE256" ? 2 : 3).map((form) => xmss + form),
    ...[4, 8].map((w) => `HSS-${hash}${levels(w)}`),
  ];
}

export const camposHashes = ["SHA256", "SHAKE256", ...researchHashes];
const camposTreeWork: Operation[] = ["keygen", "sign-uncached"];

/** The rest of their tables, which would take hours in the emulator. */
export function camposPredictions(): WorkloadRequest[] {
  return camposHashes
    .slice(1)
    .flatMap((hash) =>
      each([...camposSets(hash, "10"), ...camposSets(hash, "10/2")], camposTreeWork),
    );
}

function campos(): WorkloadRequest[] {
  return camposHashes.flatMap((hash) =>
    (["5", "10", "10/2"] as const).flatMap((shape) => [
      ...each(camposSets(hash, shape), hash === "SHA256" || shape === "5" ? camposTreeWork : []),
      ...each(camposSets(hash, shape), ["verify"], hash === "SHA256" ? 32 : 4),
    ]),
  );
}

function kampanakis(): WorkloadRequest[] {
  const lms = ["LMS256H5", "LMS256H10", "LMS256H15", "LMS256H20", "HSS256L2", "HSS256L3o"];
  const sphincs = [192, 256].flatMap((bits) => [15, 20, 35].map((h) => `SPX${bits}H${h}`));
  const withSuffix = (names: string[], suffix: string): string[] =>
    names.map((name) => name + suffix);
  return [
    ...each([...withSuffix(lms, "W4"), ...withSuffix(lms, "W8")], ["verify"]),
    ...each(withSuffix(sphincs, "w16"), ["verify"]),
    ...each(withSuffix(sphincs, "w256"), ["verify"], 8),
  ];
}

const wolfsslSets = [
  ...["L2_H10_W2", "L2_H10_W4", "L3_H5_W4", "L3_H5_W8", "L3_H10_W4", "L4_H5_W8"],
  "XMSS-SHA2_10_256",
  ...["20/2", "20/4", "40/4", "40/8", "60/6", "60/12"].map((shape) => `XMSSMT-SHA2_${shape}_256`),
];

export const suites = {
  quick: () => [
    ...each(["LMS-SHA256-H5-W4", "LMS-SHA256_192-H5-W4"], ["keygen", "sign", "verify"]),
    { algorithm: "LMS-SHA256-H5-W4", operation: "keygen", kernels: "portable" },
    ...each(["LMS-SHA256-H10-W4", "XMSS-SHA2_10_256", "SLH-DSA-SHA2-128s"], ["verify"]),
  ],
  primitives: () =>
    primitiveNames().flatMap((algorithm) =>
      primitiveOperations.map((operation) => ({ algorithm, operation })),
    ),
  calibration: () => calibrationPlan(setOfEachKind()),
  campos,
  huelsing: () => [
    ...each(["SPHINCS-256"], ["keygen", "sign", "verify"]),
    ...each(["XMSSMT-CHACHA_20/2_256"], ["keygen", "load", "sign", "verify"]),
  ],
  kampanakis,
  wolfssl: () => each(wolfsslSets, ["keygen", "load", "sign", "verify"]),
  pqm4: () => [
    ...each(["SPHINCS+-SHA2-128f", "SPHINCS+-SHA2-192f"], ["keygen", "sign"]),
    ...each(["SPHINCS+-SHAKE-128f"], ["keygen"]),
    ...each(
      ["SHA2-128f", "SHA2-128s", "SHA2-192s", "SHA2-256s", "SHAKE-128s"].map(
        (set) => `SPHINCS+-${set}`,
      ),
      ["verify"],
      8,
    ),
  ],
  "sp800-230": () =>
    each(
      draftShapes.map((shape) => `SLH-DSA-SHA2-${shape}`),
      ["verify"],
      8,
    ),
} satisfies Record<string, () => WorkloadRequest[]>;

export type SuiteName = keyof typeof suites;
