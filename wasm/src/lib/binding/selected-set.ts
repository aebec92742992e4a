// The one description of a parameter set. Both modules have wasm/exports/selected.c.
import {
  type EngineExports,
  HBS_HORST_BYTES,
  HBS_HORST_HEIGHT,
  HBS_HORST_OPENED,
  HBS_S256_DIGIT_BITS,
  HBS_S256_LAYERS,
  HBS_S256_N,
  HBS_S256_TREE_HEIGHT,
  HBS_XMSS_DIGIT_BITS,
  type VerifyExports,
  hbs_family,
  hbs_hash_id,
  type hbs_params,
  hbs_xmss_form,
  read_set_facts,
} from "../../generated/abi.js";
import { keyOf, readStruct } from "./abi.js";
import type { CoreModule } from "./module.js";

export type Family = Exclude<Uppercase<keyof typeof hbs_family>, "SPHINCS-PLUS"> | "SPHINCS+";

export type Hash = Uppercase<keyof typeof hbs_hash_id>;

/** One level of HSS, or one layer of a hypertree. */
export interface Level {
  hash: Hash;
  /** Bytes in a hash value. */
  n: number;
  /** The height of each tree. */
  h: number;
  /** Bits in a Winternitz digit, as in RFC 8554. The w of RFC 8391 and FIPS 205 is 2 to this. */
  w: number;
  /** In a one-time signature. */
  chains: number;
}

/** FORS, or the HORST of SPHINCS-256: `opened` secrets out of trees of that height. */
export interface FewTime {
  height: number;
  opened: number;
  bytes: number;
}

export interface ParameterSet {
  /** The canonical name. */
  algorithm: string;
  family: Family;
  /** `hash` and `n` are the top level's. Only HSS can have others below. */
  hash: Hash;
  n: number;
  /** Top first. */
  levels: [Level, ...Level[]];
  complete: true;
  /** Every family but XMSS counts as robust. */
  form: keyof typeof hbs_xmss_form;
  /** A set has this if and only if it is stateless. */
  fewTime: FewTime | undefined;
  stateful: boolean;
  research: boolean;
  /** By SP 800-208 or FIPS 205. */
  approved: boolean;
  totalHeight: number;
  publicKeyBytes: number;
  signatureBytes: number;
  seedBytes: number;
  /** That hedge a signature. */
  randomBytes: number;
  /** Of all trees that one signature passes through. */
  signingLeaves: number;
}

const ofAllLevels = [
  "complete",
  "approved",
  "totalHeight",
  "signatureBytes",
  "signingLeaves",
] as const;
type OfAllLevels = (typeof ofAllLevels)[number];

/**
 * What a key shows of its set. An HSS key names only its top level: the lower ones are missing from
 * `levels`, and are `H?-W?` in `algorithm`.
 */
export type KnownSet =
  ParameterSet | (Omit<ParameterSet, OfAllLevels> & { complete: false; unknownLevels: number });

type Module = CoreModule<VerifyExports> | CoreModule<EngineExports>;

/** Apart from {@link selectedSet}, so that "leafsign/verify" bundles no struct reader. */
export function selectedName(module: Module): Pick<KnownSet, "algorithm" | "family"> {
  const family = keyOf(hbs_family, module.exports.selectedFamily());
  return {
    algorithm: module.text(module.exports.selectedName()),
    family: family.toUpperCase().replace("-PLUS", "+") as Family,
  };
}

function levelsOf({ exports }: Module, family: Family, { lms, xmss, slh }: hbs_params): Level[] {
  const level = (id: number, n: number, h: number, w: number): Level => {
    const hash = keyOf(hbs_hash_id, id).toUpperCase() as Hash;
    return { hash, n, h, w, chains: exports.chains(n, w) };
  };
  const repeat = (count: number, each: Level): Level[] => Array<Level>(count).fill(each);
  switch (family) {
    case "LMS":
    case "HSS":
      return lms.level.slice(0, lms.levels).map(({ hash, n, h, w }) => level(hash, n, h, w));
    case "XMSS":
    case "XMSSMT":
      return repeat(xmss.d, level(xmss.hash, xmss.n, xmss.h / xmss.d, HBS_XMSS_DIGIT_BITS));
    case "SLH-DSA":
    case "SPHINCS+":
      return repeat(slh.d, level(slh.hash, slh.n, slh.h / slh.d, slh.lgW));
    case "SPHINCS-256":
      return repeat(
        HBS_S256_LAYERS,
        level(hbs_hash_id.chacha, HBS_S256_N, HBS_S256_TREE_HEIGHT, HBS_S256_DIGIT_BITS),
      );
  }
}

function fewTimeOf(family: Family, { slh: { a, k, n } }: hbs_params): FewTime {
  return family === "SPHINCS-256"
    ? { height: HBS_HORST_HEIGHT, opened: HBS_HORST_OPENED, bytes: HBS_HORST_BYTES }
    : { height: a, opened: k, bytes: k * (a + 1) * n };
}

function withoutTotals(set: ParameterSet): Omit<ParameterSet, OfAllLevels> {
  const known = Object.entries(set).filter(([key]) => !ofAllLevels.some((each) => each === key));
  return Object.fromEntries(known) as Omit<ParameterSet, OfAllLevels>;
}

/** The set that the module last named or inspected. */
export function selectedSet(module: Module): KnownSet {
  const { algorithm, family } = selectedName(module);
  const facts = readStruct(module, read_set_facts, module.exports.selectedFacts());
  const { params, shape, unknownLevels, approved } = facts;
  const levels = levelsOf(module, family, params) as ParameterSet["levels"];
  const isXmss = family === "XMSS" || family === "XMSSMT";
  const set: ParameterSet = {
    algorithm,
    family,
    hash: levels[0].hash,
    n: levels[0].n,
    levels,
    complete: true,
    form: isXmss ? keyOf(hbs_xmss_form, params.xmss.form) : "robust",
    fewTime: shape.stateful ? undefined : fewTimeOf(family, params),
    stateful: shape.stateful,
    research: shape.research,
    approved,
    totalHeight: shape.totalHeight,
    publicKeyBytes: shape.publicKeyBytes,
    signatureBytes: shape.signatureBytes,
    seedBytes: shape.seedBytes,
    randomBytes: shape.randomBytes,
    signingLeaves: shape.signingLeaves,
  };
  return unknownLevels === 0 ? set : { ...withoutTotals(set), complete: false, unknownLevels };
}

/** `algorithm` is a full name, in any spelling. */
export function selectSet(module: Module, algorithm: string): ParameterSet {
  module.putName(algorithm);
  module.check(module.exports.select(), algorithm);
  return selectedSet(module) as ParameterSet;
}
