// The papers' conclusions, each as a measure and a rule. The same measure is taken of their
// figures and of ours, and the rule decides on ours.
import { camposHashes, camposSets, modelOf, predict } from "../../dist/esm/lab/index.js";
import {
  algorithmsOf,
  cyclesOf,
  finder,
  must,
  publishedIn,
  ramOf,
  secondsOf,
  wolfsslDefaults,
} from "./data.js";

/** @import { ParameterSet } from "../../dist/esm/lib/index.js" */

/** @import { AnyRecord } from "../../dist/esm/lab/index.js" */
/** @import { Data } from "./data.js" */

/** @typedef {(algorithm: string, operation: string) => AnyRecord | undefined} Find */

/**
 * @typedef {object} Conclusion
 * @property {string} claim
 * @property {string} measure
 * @property {[least: number, most: number]} holdsIn
 * @property {(find: Find) => number[]} take
 * @property {AnyRecord[]} theirs
 * @property {AnyRecord[]} ours
 */

/**
 * A figure of one of a hash's rows at h = 5.
 * @param {Find} find
 * @param {string} hash
 * @param {"robust" | "simple" | "pre" | "lms"} design
 * @param {string} operation
 */
function row(find, hash, design, operation, figure = cyclesOf) {
  const isDesign = (/** @type {string} */ name) => {
    const { family, form, levels } = modelOf(name).set;
    if (family === "HSS") return design === "lms" && levels[0].w === 4;
    return form === (design === "pre" ? "simple-pre" : design);
  };
  return figure(find(camposSets(hash, "5").find(isDesign) ?? "", operation));
}

const designs = /** @type {const} */ (["robust", "simple", "pre", "lms"]);

/**
 * @param {(typeof designs)[number]} slow
 * @param {(typeof designs)[number]} fast
 * @param {string[]} operations
 * @returns {Conclusion["take"]}
 */
const overHashes =
  (slow, fast, operations, figure = cyclesOf) =>
  (find) =>
    camposHashes.flatMap((hash) =>
      operations.map(
        (operation) =>
          row(find, hash, slow, operation, figure) / row(find, hash, fast, operation, figure),
      ),
    );

/**
 * For each design, the best of the other hashes over this one.
 * @param {string} hash
 * @param {string[]} others
 * @returns {Conclusion["take"]}
 */
const bestOthersOver =
  (hash, others, operation = "keygen", figure = cyclesOf) =>
  (find) =>
    designs.map((design) => {
      const rivals = others.map((other) => row(find, other, design, operation, figure));
      return (
        Math.min(...rivals.filter(Number.isFinite)) / row(find, hash, design, operation, figure)
      );
    });

/** @param {string} hash */
const allBut = (hash) => camposHashes.filter((other) => other !== hash);

/**
 * @param {Data} data
 * @returns {Conclusion[]}
 */
function campos(data) {
  const ours = data.run("campos");
  /** @param {string} table */
  const against = (table) => ({
    ours,
    theirs: data.work("campos-2020").records.filter((record) => record.table === table),
  });
  const speed = against("9");
  const shared = ["HSS-SHA256-H5-W4-H5-W4", "XMSSMT-SHA2_10/2_256+SIMPLE"];
  const operations = ["keygen", "sign-uncached", "verify"];
  return [
    {
      claim: "LMS is faster than XMSS",
      measure: "XMSS ÷ LMS cycles, each hash and operation",
      holdsIn: [1, Infinity],
      take: overHashes("robust", "lms", operations),
      ...speed,
    },
    {
      claim: "SIMPLE makes XMSS about three times as fast",
      measure: "XMSS ÷ SIMPLE keygen cycles, each hash",
      holdsIn: [2.5, Infinity],
      take: overHashes("robust", "simple", ["keygen"]),
      ...speed,
    },
    {
      claim: "PRE adds a little to that in key generation",
      measure: "SIMPLE ÷ SIMPLE+PRE keygen cycles, each hash",
      holdsIn: [1, 1.1],
      take: overHashes("simple", "pre", ["keygen"]),
      ...speed,
    },
    {
      claim: "SIMPLE makes about as many hash calls as LMS",
      measure: "SIMPLE ÷ LMS hash calls in keygen, SHA-256",
      holdsIn: [0.9, 1.1],
      take: (find) => [
        (find("XMSS-SHA2_10_256+SIMPLE", "keygen")?.hashCalls ?? NaN) /
          (find("HSS-SHA256-H10-W4", "keygen")?.hashCalls ?? NaN),
      ],
      ...against("5"),
    },
    {
      claim: "LMS is faster than SIMPLE all the same",
      measure: "SIMPLE ÷ LMS keygen cycles, each hash",
      holdsIn: [1, Infinity],
      take: overHashes("simple", "lms", ["keygen"]),
      ...speed,
    },
    {
      claim: "That gap is the implementation's, not the schemes'",
      measure: "SIMPLE ÷ LMS compressions in keygen, each hash",
      holdsIn: [0.9, 1.1],
      take: overHashes("simple", "lms", ["keygen"], (record) => record?.compressions ?? NaN),
      ...speed,
    },
    {
      claim: "12 Keccak rounds are about 1.7 times as fast as 22",
      measure: "22 ÷ 12 rounds' keygen cycles, each design",
      holdsIn: [1.5, 1.9],
      take: bestOthersOver("KECCAK800R12", ["KECCAK800"]),
      ...speed,
    },
    {
      claim: "Keccak-p[800, 12] is the fastest hash",
      measure: "Best other hash ÷ this one, keygen cycles, each design",
      holdsIn: [1, Infinity],
      take: bestOthersOver("KECCAK800R12", allBut("KECCAK800R12")),
      ...speed,
    },
    {
      claim: "Gimli needs the least memory",
      measure: "Best other hash ÷ Gimli, RAM to verify, each design",
      holdsIn: [1.01, Infinity],
      take: bestOthersOver("GIMLI", allBut("GIMLI"), "verify", ramOf),
      ...against("12"),
    },
    {
      claim: "XMSS needs nearly four times LMS's memory to verify",
      measure: "XMSS ÷ LMS RAM, each hash",
      holdsIn: [3, Infinity],
      take: overHashes("robust", "lms", ["verify"], ramOf),
      ...against("12"),
    },
    {
      claim: "At least 85% of the time is hashing",
      measure: "Percent, HSS and XMSS^MT SIMPLE with SHA-256",
      holdsIn: [85, Infinity],
      take: (find) =>
        shared.flatMap((name) =>
          operations.map((operation) => 100 * (find(name, operation)?.hashShare ?? NaN)),
        ),
      ...against("7"),
    },
  ];
}

/**
 * @param {Data} data
 * @returns {Conclusion[]}
 */
function huelsing(data) {
  const both = {
    ours: data.run("huelsing"),
    theirs: publishedIn(data, "huelsing-2016", "section 4", "section 5.3"),
  };
  /** @type {(operation: string) => Conclusion["take"]} */
  const costOfNoState = (operation) => (find) => [
    cyclesOf(find("SPHINCS-256", operation)) / cyclesOf(find("XMSSMT-CHACHA_20/2_256", operation)),
  ];
  return [
    {
      claim: "SPHINCS-256 signs in 16 KB of RAM",
      measure: "KB of RAM",
      holdsIn: [0, 16],
      take: (find) => [ramOf(find("SPHINCS-256", "sign")) / 1024],
      ...both,
    },
    {
      claim: "Without state, signing is about 32 times slower",
      measure: "SPHINCS-256 ÷ XMSS^MT cycles",
      holdsIn: [24, 40],
      take: costOfNoState("sign"),
      ...both,
    },
    {
      claim: "Without state, verifying costs little more",
      measure: "SPHINCS-256 ÷ XMSS^MT cycles",
      holdsIn: [0, 2],
      take: costOfNoState("verify"),
      ...both,
    },
  ];
}

/**
 * Whether the first set is the second with Winternitz digits of 4 bits.
 * @param {[ParameterSet, ParameterSet]} sets
 */
function isNarrowTwin(...sets) {
  const [first, second] = sets.map(({ family, levels }) =>
    [family, ...levels.flatMap(({ hash, n, h }) => [hash, n, h])].join(),
  );
  return first === second && sets[0].levels[0].w === 4;
}

/** @param {string} name */
const canonical = (name) => modelOf(name).set.algorithm;

/**
 * @param {Data} data
 * @returns {Conclusion[]}
 */
function kampanakis(data) {
  const theirs = publishedIn(data, "kampanakis-2020", "II");
  const both = { theirs, ours: data.run("kampanakis") };
  const names = algorithmsOf(theirs);
  const equalCapacity = Object.entries({ H15: "LMS256H15", H20: "LMS256H20", H35: "HSS256L2" });
  /** @type {(operation: string) => Conclusion["take"]} */
  const statelessOverLms = (operation) => (find) =>
    equalCapacity.map(
      ([height, lms]) =>
        cyclesOf(find(canonical(`SPX256${height}w16`), operation)) /
        cyclesOf(find(canonical(`${lms}W4`), operation)),
    );
  return [
    {
      claim: "W4 and w = 16 verify much faster than W8 and w = 256",
      measure: "Ratio of cycles, each pair",
      holdsIn: [2, Infinity],
      take: (find) =>
        names.flatMap((name) => {
          const wide = modelOf(name).set;
          if (wide.levels[0].w !== 8) return [];
          const narrow = names.find((other) => isNarrowTwin(modelOf(other).set, wide)) ?? "";
          return cyclesOf(find(name, "verify")) / cyclesOf(find(narrow, "verify"));
        }),
      ...both,
    },
    {
      claim: "SPHINCS+ verifies slower than LMS, within an order of magnitude",
      measure: "SPX256 w16 ÷ LMS W4 cycles, at equal capacity",
      holdsIn: [1, 10],
      take: statelessOverLms("verify"),
      ...both,
    },
    {
      claim: "SPHINCS+ signs orders of magnitude slower",
      measure: "The same, signing",
      holdsIn: [100, Infinity],
      take: statelessOverLms("sign"),
      theirs,
      ours: names.map((algorithm) => predict(data.calibration, { algorithm, operation: "sign" })),
    },
    {
      claim: "Verifying is quick enough for booting, where 200 ms will do",
      measure:
        "Milliseconds, each set; ours at 168 MHz and a lower bound, since without wait states",
      holdsIn: [0, 200],
      take: (find) =>
        names
          .map((name) => find(name, "verify"))
          .map(
            (record) => (1000 * cyclesOf(record)) / Math.max(168e6, record?.platform.clockHz ?? 0),
          ),
      ...both,
    },
    {
      claim: "A verifier needs only a few KB of RAM",
      measure: "KB, each set",
      holdsIn: [0, 8],
      take: (find) =>
        names
          .map((name) => find(name, "verify"))
          .map((record) =>
            record?.source === "published" ? (record.stackKilobytes ?? NaN) : ramOf(record) / 1024,
          ),
      ...both,
    },
  ];
}

/**
 * @param {Data} data
 * @returns {Conclusion[]}
 */
function wolfssl(data) {
  const [xmss, lms] = ["XMSSMT-SHA2_20/2_256", canonical("L2_H10_W4")];
  return [
    {
      claim: "LMS is faster than XMSS on x86",
      measure: "XMSS^MT 20/2 ÷ two-level HSS time, to sign and to verify",
      holdsIn: [1, Infinity],
      take: (find) =>
        ["sign", "verify"].map(
          (operation) => secondsOf(find(xmss, operation)) / secondsOf(find(lms, operation)),
        ),
      theirs: wolfsslDefaults(data),
      ours: data.run("wolfssl-native"),
    },
  ];
}

export const conclusions = { campos, huelsing, kampanakis, wolfssl };

/** @param {Conclusion} conclusion */
export function judge({ take, holdsIn: [least, most], theirs, ours }) {
  /** @param {AnyRecord[]} records */
  const valuesOf = (records) => take(finder(records)).filter(Number.isFinite);
  const values = valuesOf(ours);
  must(values[0], "the figures for a conclusion");
  const holding = values.filter((value) => least <= value && value <= most).length;
  const partly = holding === 0 ? "Does not hold" : `Holds in ${holding} of ${values.length}`;
  return {
    theirs: valuesOf(theirs),
    ours: values,
    source: [...new Set(ours.map(({ source }) => source))].join(", "),
    verdict: holding === values.length ? "Holds" : partly,
  };
}
