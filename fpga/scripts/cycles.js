// The core's cycles on the three sets of Kampanakis et al., Table III, as benchmark records.
import { hssSample, lmsSample, seeded } from "./samples.js";
import { simulate } from "./simulator.js";
import { sourcesHash } from "./sources.js";

const runs = 128;

/** Theirs were "less than 256 bytes". */
const messageBytes = 255;

const h5w8 = { n: 32, h: 5, w: 8 };

/** @type {Record<string, (message: Uint8Array, label: string) => import("./samples.js").Signed>} */
export const sets = {
  "LMS-SHA256-H20-W4": (message, label) => lmsSample({ n: 32, h: 20, w: 4 }, message, label),
  "LMS-SHA256-H20-W8": (message, label) => lmsSample({ n: 32, h: 20, w: 8 }, message, label),
  "HSS-SHA256-H5-W8-H5-W8": (message, label) => hssSample([h5w8, h5w8], message, label),
};

/** @param {[string, (typeof sets)[string]]} set */
export function cycleRecord([algorithm, sample]) {
  const labels = Array.from({ length: runs }, (_, i) => `${algorithm} ${i}`);
  const results = simulate(labels.map((label) => sample(seeded(label, messageBytes), label)));
  if (!results.every(({ accepted }) => accepted)) throw new Error(`${algorithm} was rejected`);
  const cycles = results.map((result) => result.cycles);
  const mean = Math.round(cycles.reduce((sum, each) => sum + each) / runs);
  return {
    format: 1,
    algorithm,
    operation: "verify",
    source: "simulated",
    runs,
    messageBytes,
    cycles: { min: Math.min(...cycles), mean, max: Math.max(...cycles) },
    platform: { chip: "our Verilog core, on no chip", kind: "fpga", sources: sourcesHash() },
  };
}
