// The targets that we hold our own figures to. `make bench` prints them, and the manual does not.
import { cyclesOf, finder } from "./data.js";
import { againstCampos, sphincs256Ram } from "./pages/cortex-m4.js";
import { whole } from "./pages/markdown.js";

/** @type {[algorithm: string, operation: string, mostCycles: number][]} */
const cycleTargets = [
  ["LMS-SHA256-H5-W4", "keygen", 80e6],
  ["LMS-SHA256-H10-W4", "verify", 1.13e6],
  ["XMSS-SHA2_10_256", "verify", 4.8e6],
  ["SLH-DSA-SHA2-128s", "verify", 4.5e6],
  ["HSS-SHA256-H5-W4", "keygen", 70e6],
  ["XMSS-SHA2_5_256", "keygen", 280e6],
  ["HSS-SHAKE256-H5-W4", "keygen", 380e6],
  ["SPHINCS-256", "keygen", 24e6],
  ["SPHINCS-256", "sign", 500e6],
  ["SPHINCS-256", "verify", 6e6],
  ["XMSSMT-CHACHA_20/2_256", "sign", 17e6],
  ["XMSSMT-CHACHA_20/2_256", "verify", 4.2e6],
];

const sphincs256RamBytes = 6 * 1024;
const timesCreateHash = 8;

/** @param {import("./data.js").Data} data */
export function checkTargets(data) {
  const ours = finder(["quick", "campos", "huelsing"].flatMap(data.run));
  const { cycles, stack } = againstCampos(data);
  /** @type {(what: string, value: number, most: number) => { target: string, met: boolean }} */
  const atMost = (what, value, most) => ({
    target: `${what}: ${whole(value)}, of at most ${whole(most)}`,
    met: value <= most,
  });
  return [
    ...cycleTargets.map(([algorithm, operation, most]) =>
      atMost(`${algorithm} ${operation}, cycles`, cyclesOf(ours(algorithm, operation)), most),
    ),
    atMost("SPHINCS-256, bytes of RAM", sphincs256Ram(data), sphincs256RamBytes),
    { target: "Fewer cycles than Campos in every cell", met: cycles.allBelow },
    { target: "Less stack than Campos in every cell", met: stack.allBelow },
    {
      target: `Verifying in Node: ${data.race.ratio} times createHash, of at least ${timesCreateHash}`,
      met: data.race.ratio >= timesCreateHash,
    },
  ];
}
