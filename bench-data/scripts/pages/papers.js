// docs/reference/papers.md
import { conclusions, judge } from "../conclusions.js";
import { cyclesOf, finder, must } from "../data.js";
import { againstCampos } from "./cortex-m4.js";
import { describe, short, table } from "./markdown.js";

/** @import { Data } from "../data.js" */

/** @param {number[]} values */
function range(values) {
  if (values.length === 0) return "not given";
  return [...new Set([Math.min(...values), Math.max(...values)].map(short))].join(" to ");
}

/** @param {[number, number]} bounds */
function rule([least, most]) {
  if (most === Infinity) return `at least ${least}`;
  return least === 0 ? `at most ${most}` : `${least} to ${most}`;
}

/** @param {import("../conclusions.js").Conclusion[]} list */
function verdicts(list) {
  const rows = list.map((conclusion) => {
    const { theirs, ours, source, verdict } = judge(conclusion);
    const { claim, measure, holdsIn } = conclusion;
    return [
      claim,
      `**${verdict}**`,
      `${measure}; holds if ${rule(holdsIn)}`,
      range(theirs),
      `${range(ours)} (${source})`,
    ];
  });
  return table(["Conclusion", "With our code", "Measure", "Published", "Ours"], rows, 5);
}

/**
 * @param {Data} data
 * @param {string} name
 * @param {string} heading
 * @param {string[]} body
 */
function section(data, name, heading, body) {
  const { citation, platform } = data.work(name);
  return [`## ${heading}`, `${citation}. Hardware: ${describe(platform)}.`, ...body];
}

/** @param {Data} data */
function campos(data) {
  const { cycles, stack } = againstCampos(data);
  return section(data, "campos-2020", "LMS against XMSS", [
    "The hashes are in assembly on both sides. Most sets are [research sets](research-sets.md). Cycles and RAM are compared at h = 5. Their RAM is stack without precomputed state, and ours is stack and workspace.",
    verdicts(conclusions.campos(data)),
    `- Our cycles for keygen and uncached signing (Tables 9 to 11): ${cycles.summary}.\n- Our stack without the workspace (Table 12): ${stack.summary}.`,
    "Their verification appears to be of one message. Ours is the mean over 32 with SHA-256, and over 4 with the other hashes, which leaves it uncertain by about 5%.",
  ]);
}

/** @param {Data} data */
function huelsing(data) {
  return section(data, "huelsing-2016", "The cost of statelessness", [
    "Both schemes are research sets. ChaCha is in assembly on both sides. [Benchmarks](../benchmarks.md#the-cortex-m4-beside-others) has the cycles.",
    verdicts(conclusions.huelsing(data)),
  ]);
}

/** @param {Data} data */
function kampanakis(data) {
  return section(data, "kampanakis-2020", "Secure boot", [
    "They measured a server, and we emulate a microcontroller, so compare ratios and not cycles. Their SPHINCS+ is round 2, with SHA-256 alone. Ours is 3.1, which hashes nodes with SHA-512 at these lengths. [LMS in an FPGA](../fpga.md#timing-and-size) repeats their Table III.",
    verdicts(conclusions.kampanakis(data)),
  ]);
}

/** @param {Data} data */
function wolfssl(data) {
  const { platform } = must(data.run("wolfssl-native")[0], "a host run");
  return section(data, "wolfssl", "wolfSSL on x86", [
    `Ours are **measured** on another, shared machine (${describe(platform)}). [Against other libraries](peers.md) has both on one machine.`,
    verdicts(conclusions.wolfssl(data)),
  ]);
}

/** @param {Data} data */
function pqm4(data) {
  const theirs = finder(data.work("pqm4").records);
  const ratios = data
    .run("pqm4")
    .map((ours) => cyclesOf(theirs(ours.algorithm, ours.operation)) / cyclesOf(ours));
  return section(data, "pqm4", "pqm4", [
    `Over ${ratios.length} benchmarks of SPHINCS+, their code takes ${range(ratios)} times our cycles. Our verification is the mean over 8 messages.`,
  ]);
}

/** @param {Data} data */
export function papersPage(data) {
  const { platform } = must(data.run("campos")[0], "an emulated run");
  return [
    "# The papers, rerun",
    "<!-- Written by `make bench` from bench-data. The text is in bench-data/scripts/pages. -->",
    "Do the papers' conclusions hold for this code? We read each claim as a rule, and apply it to our data. The full tables and each work's errata are in the [dashboard's Compare view](../dashboard.md#compare) and in `bench-data`.",
    `Their figures are **published**. Ours are **emulated** unless marked otherwise (${describe(platform)}). A timing model and a chip can [differ](emulator.md#error-against-published-figures), so ratios between our own figures are the most reliable.`,
    ...[campos, huelsing, kampanakis, wolfssl, pqm4].flatMap((part) => part(data)),
  ].join("\n\n");
}
