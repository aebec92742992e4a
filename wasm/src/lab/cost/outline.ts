// A set's trees, as the core reads them from its name. The other side is wasm/exports/cost.c.
import { modelOf } from "./model.js";

// In the order of `hbs_family`, `hbs_hash_id` and `hbs_xmss_form`, of which only the last has a 0.
const families = ["LMS", "HSS", "XMSS", "XMSSMT", "SLH-DSA", "SPHINCS+", "SPHINCS-256"] as const;
const hashes = [
  "SHA256",
  "SHAKE256",
  "SHA512",
  "SHAKE128",
  "GIMLI",
  "KECCAK800",
  "KECCAK800R12",
  "CHACHA",
] as const;
const forms = ["ROBUST", "SIMPLE", "SIMPLE_PRE"] as const;

export type Family = (typeof families)[number];

export interface Layer {
  hash: (typeof hashes)[number];
  /** Bytes in a hash value. */
  n: number;
  height: number;
  digitBits: number;
  chains: number;
}

/** FORS, or the HORST of SPHINCS-256: `opened` secrets out of trees of that height. */
export interface FewTime {
  height: number;
  opened: number;
  bytes: number;
}

export interface Outline {
  algorithm: string;
  family: Family;
  research: boolean;
  /** By SP 800-208 or FIPS 205. */
  approved: boolean;
  /** Of XMSS. */
  form: (typeof forms)[number];
  /** Top first. */
  layers: [Layer, ...Layer[]];
  totalHeight: number;
  /** A set has this if and only if it is stateless. */
  fewTime: FewTime | undefined;
  signatureBytes: number;
  publicKeyBytes: number;
}

const headWords = 7;
const layerWords = 5;

export function outlineOf(name: string): Outline {
  const { model, algorithm } = modelOf(name);
  const { exports } = model;
  const words = new Uint32Array(exports.memory.buffer, exports.outline());
  const word = (i: number): number => words[i] ?? 0;
  const layer = (depth: number): Layer => {
    const at = headWords + layerWords * depth;
    return {
      hash: hashes[word(at) - 1] ?? hashes[0],
      n: word(at + 1),
      height: word(at + 2),
      digitBits: word(at + 3),
      chains: word(at + 4),
    };
  };
  return {
    algorithm,
    family: families[word(0) - 1] ?? families[0],
    research: Boolean(exports.isResearch()),
    approved: word(1) !== 0,
    form: forms[word(2)] ?? forms[0],
    layers: [layer(0), ...Array.from({ length: word(6) - 1 }, (_, i) => layer(i + 1))],
    totalHeight: exports.totalHeight(),
    fewTime: word(4) === 0 ? undefined : { height: word(3), opened: word(4), bytes: word(5) },
    signatureBytes: exports.signatureBytes(),
    publicKeyBytes: exports.publicKeyBytes(),
  };
}
