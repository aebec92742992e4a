// The editor's fields: those of a set, and the name that they spell, which may be of no set.
import { lmsHashOf, xmssFormOf, xmssHashOf, xmssName } from "@leafsign/lab";
import type { ParameterSet } from "@leafsign/lib";

export interface LmsLevel {
  hash: string;
  h: string;
  w: string;
}

export type Parameters =
  | { family: "LMS" | "HSS"; levels: LmsLevel[] }
  | { family: "XMSS"; hash: string; h: string; d: string; form: string }
  | ({ family: "SLH-DSA" | "SPHINCS+" } & Record<
      "hash" | "n" | "h" | "d" | "a" | "k" | "w",
      string
    >)
  | { family: "SPHINCS-256" };

export function nameOf(set: Parameters): string {
  if ("levels" in set) {
    const levels = set.levels.map(
      ({ hash, h, w }, i) => `${hash === set.levels[i - 1]?.hash ? "" : `-${hash}`}-H${h}-W${w}`,
    );
    return (levels.length > 1 ? "HSS" : set.family) + levels.join("");
  }
  if (set.family === "XMSS") {
    return xmssName(set.hash, set.d === "1" ? set.h : `${set.h}/${set.d}`) + set.form;
  }
  if (set.family === "SPHINCS-256") return set.family;
  return `${set.family}-${set.hash}-n${set.n}-h${set.h}-d${set.d}-a${set.a}-k${set.k}-w${set.w}`;
}

export function parametersOf(set: ParameterSet): Parameters {
  const { family, levels, fewTime } = set;
  const [h, d] = [String(set.totalHeight), String(levels.length)];
  switch (family) {
    case "LMS":
    case "HSS":
      return {
        family,
        levels: levels.map((level) => ({
          hash: lmsHashOf(level),
          h: String(level.h),
          w: String(level.w),
        })),
      };
    case "XMSS":
    case "XMSSMT":
      return { family: "XMSS", hash: xmssHashOf(set), h, d, form: xmssFormOf(set) };
    case "SLH-DSA":
    case "SPHINCS+":
      return {
        family,
        hash: set.hash === "SHA256" ? "SHA2" : "SHAKE",
        n: String(set.n),
        h,
        d,
        a: String(fewTime?.height),
        k: String(fewTime?.opened),
        w: String(2 ** levels[0].w),
      };
    case "SPHINCS-256":
      return { family };
  }
}
