// bench-data/runs/size.json. Apart from builds.ts, which needs no WebAssembly.
import { bundledCalibration } from "../cost/bundled.js";
import { predict } from "../cost/predict.js";
import type { Build, Builds, Scheme } from "./builds.js";

interface RecordedBuild extends Omit<Build, "kind" | "slowdown" | "imageSlowdown"> {
  family: Scheme;
  variant: string;
  algorithm: string;
  cycles: { mean: number };
}

/** A build's cycles per compression while verifying, relative to the model's for a long message. */
function perBlock(algorithm: string, cycles: number): number {
  const { compressions } = predict(bundledCalibration, { algorithm, operation: "verify" });
  return cycles / compressions / (bundledCalibration.primitives.SHA256 ?? NaN);
}

export function readBuilds(json: unknown): Builds {
  const recorded = Object.values(json as Record<string, RecordedBuild>);
  const builds: Builds = {};
  for (const build of recorded) {
    const {
      family,
      variant,
      cycles,
      algorithm,
      flashBytes,
      stackBytes,
      workBytes,
      flags,
      verifier,
    } = build;
    const fast = recorded.find((other) => other.family === family && other.variant === "fast");
    if (!fast) throw new Error(`the sizes have no fast build of ${family} to time the others by`);
    const others = builds[family] ?? [];
    const slowdown = cycles.mean / fast.cycles.mean;
    const imageSlowdown = Math.max(1, Math.min(slowdown, perBlock(algorithm, cycles.mean)));
    others.push({
      kind: variant,
      flashBytes,
      stackBytes,
      workBytes,
      flags,
      verifier,
      slowdown,
      imageSlowdown,
    });
    builds[family] = others.sort((a, b) => a.slowdown - b.slowdown);
  }
  return builds;
}
