// A name as the editor's fields, and back. Whether a set exists is for the core to say.
import { type Outline, xmssName } from "@leafsign/lab";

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

/** It reads what `nameOf` writes, even with a field left empty. */
export function parametersOf(name: string): Parameters | undefined {
  if (/^(LMS|HSS)(-[A-Z]\w{3,}(-H\d+-W\d)+)+$/.test(name)) {
    let hash = "";
    const levels = [...name.matchAll(/(?:-(\w{4,}))?-H(\d+)-W(\d)/g)].map(
      ([, own, h = "", w = ""]) => ({
        hash: (hash = own ?? hash),
        h,
        w,
      }),
    );
    return { family: name.startsWith("LMS") ? "LMS" : "HSS", levels };
  }
  const xmss = /^XMSS(?:MT)?-([A-Z\d]+)_(\d*)(?:\/(\d*))?_(\d+)(\+SIMPLE(?:\+PRE)?)?$/.exec(name);
  if (xmss) {
    const [, hash = "", h = "", d = "1", bits = "", form = ""] = xmss;
    return { family: "XMSS", hash: `${hash}_${bits}`, h, d, form };
  }
  const slh = /^(SLH-DSA|SPHINCS\+)-(SHA2|SHAKE)-n(\d+)-h(\d*)-d(\d*)-a(\d*)-k(\d*)-w(\d+)$/.exec(
    name,
  );
  if (slh) {
    const [, family, hash = "", n = "", h = "", d = "", a = "", k = "", w = ""] = slh;
    return { family: family === "SLH-DSA" ? family : "SPHINCS+", hash, n, h, d, a, k, w };
  }
  return name === "SPHINCS-256" ? { family: name } : undefined;
}

/** Rewrites a name such as SLH-DSA-SHA2-128s with all its parameters. */
export function explicitName({ algorithm, layers, totalHeight, fewTime }: Outline): string {
  const [{ n, digitBits }] = layers;
  const fors = `a${fewTime?.height ?? ""}-k${fewTime?.opened ?? ""}`;
  return algorithm.replace(
    /\d+[sf]$/,
    `n${n}-h${totalHeight}-d${layers.length}-${fors}-w${2 ** digitBits}`,
  );
}
