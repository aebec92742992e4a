// The verify-only builds that `make size` links and runs.
import type { Memory } from "../cost/memory.js";
import type { ParameterSet } from "../../lib/binding/parameter-set.js";

export type Scheme = "lms" | "xmss" | "slh";

export interface Build extends Memory {
  /** Such as "fast" or "small". */
  kind: string;
  flashBytes: number;
  /** Cycles relative to the fast build, whose kernels the cost model is calibrated on. */
  slowdown: number;
  /** The same for a long message, which gains nothing from fused chains. */
  imageSlowdown: number;
  flags: string;
  verifier: string;
}

/** The fastest first. */
export type Builds = Partial<Record<Scheme, Build[]>>;

/** The scheme whose SHA-256 descriptor covers the set, if any does. */
export function sha256SchemeOf({ family, levels }: ParameterSet): Scheme | undefined {
  if (!levels.every(({ hash }) => hash === "SHA256")) return undefined;
  if (family === "LMS" || family === "HSS") return "lms";
  if (family === "XMSS" || family === "XMSSMT") return "xmss";
  return levels[0].n === 16 ? "slh" : undefined;
}

/** Of a stateless set: FORS indices, then the tree and the leaf. */
function digestBytesOf({ fewTime, levels: [{ h }], totalHeight }: ParameterSet): number {
  if (!fewTime) return 0;
  const bits = [fewTime.height * fewTime.opened, totalHeight - h, h];
  return bits.reduce((sum, each) => sum + Math.ceil(each / 8), 0);
}

/** The limits of the small verifiers, as core/include/hbs.h states them. */
function smallVerifierTakes(set: ParameterSet): boolean {
  const isPlain = set.form === "robust" && set.family !== "SPHINCS+";
  return isPlain && 8 % set.levels[0].w === 0 && digestBytesOf(set) <= 64;
}

export function buildsFor(set: ParameterSet, builds: Builds): Build[] {
  const scheme = sha256SchemeOf(set);
  const known = (scheme && builds[scheme]) ?? [];
  return known.filter(
    ({ kind }) =>
      !kind.startsWith("small") ||
      (smallVerifierTakes(set) && (set.levels.length === 1 || kind === "small")),
  );
}

/** Builds are measured with standard sets. A research set may need room for a longer digest. */
export function workBytesOf(set: ParameterSet, build: Build): number {
  const grows = set.research && !build.kind.startsWith("small");
  return build.workBytes + (grows ? 8 * Math.ceil(digestBytesOf(set) / 8) : 0);
}
