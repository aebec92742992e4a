// docs/reference/papers.md
import { conclusions, judge } from "../conclusions.js";
import {
  algorithmsOf,
  cyclesOf,
  finder,
  must,
  publishedIn,
  ramOf,
  secondsOf,
  wolfsslDefaults,
} from "../data.js";
import { fpgaArea, fpgaCycles } from "./fpga.js";
import { code, describe, millions, percent, short, table, whole } from "./markdown.js";

/** @import { AnyRecord } from "../../../dist/esm/lab/index.js" */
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
  const { citation, platform, errata } = data.work(name);
  const notes = errata.map((text) => `- ${text}`).join("\n");
  return [
    `## ${heading}`,
    `${citation}. Hardware: ${describe(platform)}.`,
    ...body,
    "### Errata and notes",
    notes,
  ];
}

/** @param {AnyRecord | undefined} record */
const ourMillions = (record) =>
  millions(cyclesOf(record)) + (record?.source === "predicted" ? " (predicted)" : "");

/**
 * A row for each of their sets, and a pair of columns for each operation.
 * @param {AnyRecord[]} theirs
 * @param {AnyRecord[]} ours
 * @param {string[]} operations
 * @param {(record: AnyRecord | undefined) => string} cell
 */
function sideBySide(theirs, ours, operations, cell) {
  const sides = [finder(theirs), finder(ours)];
  return table(
    ["Set", ...operations.flatMap((operation) => [`${operation}, published`, "emulated"])],
    algorithmsOf(theirs).map((name) => [
      code(name),
      ...operations.flatMap((operation) => sides.map((find) => cell(find(name, operation)))),
    ]),
  );
}

/** @param {Data} data */
function campos(data) {
  const ours = [...data.run("campos"), ...data.predictions];
  const operations = ["keygen", "sign-uncached", "verify"];
  /** @param {string} number */
  const theirs = (number) => publishedIn(data, "campos-2020", number);
  return section(data, "campos-2020", "LMS against XMSS", [
    "Their hashes are all in assembly, and so are ours. Every set here is a research set, except those of HSS and of plain XMSS at h = 10 with SHA-256 or SHAKE256. The conclusions on cycles and RAM are tested at h = 5.",
    verdicts(conclusions.campos(data)),
    "Our verification is the mean over 32 messages with SHA-256, and over 4 with the other hashes, which leaves it uncertain by about 5%.",
    ...Object.entries({ 9: "h = 5", 10: "h = 10", 11: "h = 10 in two layers" }).flatMap(
      ([number, shape]) => [
        `### Table ${number}: millions of cycles, ${shape}`,
        sideBySide(theirs(number), ours, operations, ourMillions),
      ],
    ),
    "### Table 12: bytes of RAM",
    "Theirs is stack, and ours is stack and workspace. The model predicts no stack, so ours is empty where the cycles are predicted.",
    sideBySide(theirs("12"), ours, operations, (record) => whole(ramOf(record))),
    "### Table 7: share of time in hashing",
    sideBySide(theirs("7"), ours, operations, (record) => percent(record?.hashShare)),
  ]);
}

/** @param {Data} data */
function huelsing(data) {
  const ours = finder([...data.run("huelsing"), ...data.run("primitives")]);
  const rows = publishedIn(data, "huelsing-2016", "section 4", "section 5.3").flatMap((theirs) => {
    const parts = theirs.operation.split("+").map((operation) => ours(theirs.algorithm, operation));
    if (parts.includes(undefined)) return [];
    const cycles = parts.reduce((sum, part) => sum + cyclesOf(part), 0);
    const ram = Math.max(...parts.map(ramOf));
    return [
      [
        code(theirs.algorithm),
        theirs.operation,
        millions(cyclesOf(theirs)),
        millions(cycles),
        whole(theirs.stackBytes),
        whole(ram),
      ],
    ];
  });
  return section(data, "huelsing-2016", "The cost of statelessness", [
    "Both are research sets. ChaCha is in assembly on both sides.",
    verdicts(conclusions.huelsing(data)),
    table(
      [
        "Set",
        "Operation",
        "M cycles, published",
        "emulated",
        "Stack B, published",
        "RAM B, emulated",
      ],
      rows,
      2,
    ),
  ]);
}

/** @param {Data} data */
function kampanakis(data) {
  const theirs = finder(publishedIn(data, "kampanakis-2020", "II"));
  const rows = data.run("kampanakis").map((ours) => {
    const published = theirs(ours.algorithm, "verify");
    return [
      code(ours.algorithm),
      whole(ours.signatureBytes),
      millions(cyclesOf(published)),
      millions(cyclesOf(ours)),
      whole(ours.runs),
      short(published?.stackKilobytes ?? NaN),
      short(ramOf(ours) / 1024),
    ];
  });
  return section(data, "kampanakis-2020", "Secure boot", [
    "They measured a server, and we emulate a microcontroller, so compare ratios and not cycles. The SPHINCS+ sets are research sets.",
    verdicts(conclusions.kampanakis(data)),
    "### Verifying the sets of Table I",
    table(
      [
        "Set",
        "Signature B",
        "M cycles, published",
        "emulated",
        "Messages",
        "Stack KB, published",
        "RAM KB, emulated",
      ],
      rows,
    ),
    "### Table III: verifying in an FPGA",
    "Ours is the [Verilog core](../fpga.md). It is **simulated**, and has run on no chip.",
    fpgaCycles(data),
    fpgaArea(data),
  ]);
}

/** @param {Data} data */
function wolfssl(data) {
  const theirs = wolfsslDefaults(data);
  /** @type {(records: AnyRecord[], name: string, operations: string[]) => string} */
  const rate = (records, name, operations) =>
    short(
      1 /
        operations.reduce((sum, operation) => sum + secondsOf(finder(records)(name, operation)), 0),
    );
  const [native, wasm] = [data.run("wolfssl-native"), data.run("wolfssl-wasm")];
  const rows = algorithmsOf(theirs).map((name) => [
    code(name),
    rate(theirs, name, ["keygen+load"]),
    rate(native, name, ["keygen", "load"]),
    ...["sign", "verify"].flatMap((operation) =>
      [theirs, native].map((records) => rate(records, name, [operation])),
    ),
    rate(wasm, name, ["verify"]),
  ]);
  const platforms = [native, wasm].map((records) =>
    describe(must(records[0], "a host run").platform),
  );
  return section(data, "wolfssl", "wolfSSL on x86", [
    `Ours are **measured** on another, shared machine (${platforms.join("; and ")}). [Against other libraries](peers.md) has both on one machine. Their other conclusions are about their own builds.`,
    verdicts(conclusions.wolfssl(data)),
    "### Operations per second",
    table(
      [
        "Set",
        ...["keygen+load", "sign", "verify"].flatMap((operation) => [
          `${operation}, published`,
          "measured native",
        ]),
        "measured WebAssembly",
      ],
      rows,
    ),
  ]);
}

/** @param {Data} data */
function pqm4(data) {
  const theirs = finder(data.work("pqm4").records);
  const rows = data
    .run("pqm4")
    .map((ours) => [
      code(ours.algorithm),
      ours.operation,
      .../** @type {((record: AnyRecord | undefined) => string)[]} */ ([
        ourMillions,
        (record) => whole(ramOf(record)),
        (record) => percent(record?.hashShare),
      ]).flatMap((cell) => [theirs(ours.algorithm, ours.operation), ours].map(cell)),
    ]);
  return section(data, "pqm4", "pqm4", [
    "These are research sets. Our verification is the mean over 8 messages.",
    table(
      [
        "Set",
        "Operation",
        ...["M cycles", "RAM B", "Hashing"].flatMap((figure) => [
          `${figure}, published`,
          "emulated",
        ]),
      ],
      rows,
      2,
    ),
  ]);
}

/** @param {Data} data */
export function papersPage(data) {
  const { platform } = must(data.run("campos")[0], "an emulated run");
  return [
    "# The papers, rerun",
    "<!-- Written by `make bench` from bench-data. The text is in bench-data/scripts/pages. -->",
    `Each work's figures beside ours, and whether its conclusions hold for this code. Theirs are **published**. Ours are **emulated** unless they say otherwise (${describe(platform)}): none comes from a physical board. A timing model and a chip can [differ](emulator.md), so ratios between our own figures are firmer than those between theirs and ours. [Benchmarks](../benchmarks.md#method) has the method.`,
    "Whether a conclusion holds follows from the data, by the rule beside it. The rules are our reading of each claim.",
    ...[campos, huelsing, kampanakis, wolfssl, pqm4].flatMap((part) => part(data)),
  ].join("\n\n");
}
