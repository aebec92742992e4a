// A few seconds of benchmarks over every family, hash and operation. The tests rerun them, and so
// notice when the recorded figures are no longer those of the code.
import { createHash } from "node:crypto";
import { modelOf, setOfEachKind } from "../../dist/esm/lab/index.js";

/** @import { BenchRecord, WorkloadRequest } from "../../dist/esm/lab/index.js" */

/** @returns {WorkloadRequest[]} */
export function sample() {
  // The forms of XMSS share their code among the hashes, so the cheapest stands for each hash.
  const sets = setOfEachKind().filter((name) => {
    const { family, hash, form } = modelOf(name).set;
    return family !== "XMSS" || hash === "CHACHA" || form === "simple";
  });
  const smallest = sets.flatMap((name) => modelOf(name).model.kinds());
  /** @type {WorkloadRequest[]} */
  const requests = [
    ...smallest.map((algorithm) => ({ algorithm, operation: /** @type {const} */ ("verify") })),
    { algorithm: "LMS-SHA256-H10-W8", operation: "verify" },
    { algorithm: "LMS-SHA256-H5-W4", operation: "verify", kernels: "portable" },
    { algorithm: "HSS-SHA256_192-H5-W2-H5-W2", operation: "load" },
    { algorithm: "LMS-SHA256_192-H5-W2", operation: "sign", runs: 8 },
    { algorithm: "LMS-SHA256_192-H5-W2", operation: "sign-uncached" },
    { algorithm: "XMSS-SHA2_2_256", operation: "keygen" },
    { algorithm: "XMSS-SHA2_2_256+SIMPLE", operation: "keygen" },
    { algorithm: "XMSS-KECCAK800R12_2_256+SIMPLE+PRE", operation: "sign-uncached" },
    { algorithm: "XMSSMT-CHACHA_4/2_256", operation: "sign", runs: 4 },
    { algorithm: "SPHINCS+-SHA2-n16-h2-d2-a4-k4-w16", operation: "sign" },
    { algorithm: "SPHINCS-256", operation: "keygen" },
  ];
  return requests.map((request) => ({ runs: 1, ...request }));
}

/**
 * All of a record but the commit that it was made at.
 * @param {BenchRecord} record
 */
export function figuresOf(record) {
  return { ...record, platform: { ...record.platform, commit: undefined } };
}

/**
 * Each emulated run is stamped with this, of the sample that the same code gave.
 * @param {BenchRecord[]} records
 */
export function stampOf(records) {
  const figures = records.map(({ algorithm, operation, cycles, stackBytes, workBytes }) =>
    [algorithm, operation, cycles?.min, cycles?.mean, cycles?.max, stackBytes, workBytes].join(),
  );
  return createHash("sha256").update(figures.join("\n")).digest("hex").slice(0, 16);
}
