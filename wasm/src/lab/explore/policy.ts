// Whether each standard or policy allows a set.
import { statelessShape } from "../../lib/keys/names.js";
import type { ParameterSet } from "../../lib/binding/parameter-set.js";
import type { Policy } from "./needs.js";

interface PolicyVerdict {
  rule: string;
  /** The date of the edition that the verdict follows. */
  date: string;
  status: "recommended" | "allowed" | "draft" | "not allowed";
  reason: string;
}

type Ruling = [status: PolicyVerdict["status"], reason: string];

/** The shapes of the SP 800-230 draft, each with either hash. */
export const draftShapes = [
  "n16-h22-d1-a24-k6-w4",
  "n24-h21-d1-a25-k9-w8",
  "n32-h21-d1-a25-k12-w4",
];
export const draftSignatures = 2 ** 24;

export function isDraft(set: ParameterSet): boolean {
  return set.family === "SLH-DSA" && draftShapes.includes(statelessShape(set));
}

const inHardware = "Keys must be made and used in a hardware module that never exports them.";

function sp800208({ fewTime, approved, research, family }: ParameterSet): Ruling {
  if (fewTime) return ["not allowed", "It covers only the stateful schemes."];
  if (approved) return ["allowed", `${inHardware} Verifying in software is allowed.`];
  if (research) return ["not allowed", "This is a research set, which it does not list."];
  return family === "HSS"
    ? ["not allowed", "All levels must have one hash and one length."]
    : [
        "not allowed",
        "RFC 8391 has this set, but NIST approves only SHA-256 and SHAKE256, to 256 bits.",
      ];
}

function cnsa2(set: ParameterSet): Ruling {
  const [top, ...lower] = set.levels;
  if (set.fewTime)
    return ["not allowed", "It allows no stateless hash-based scheme, not even SLH-DSA."];
  if (lower.length > 0) return ["not allowed", "It allows only a single tree: not HSS or XMSS^MT."];
  if (!set.approved) return ["not allowed", "It allows only the sets of SP 800-208."];
  const framing = set.family === "HSS" ? " With one level, HSS only frames an LMS tree." : "";
  return set.family !== "XMSS" && top.hash === "SHA256" && top.n === 24
    ? ["recommended", `It recommends LMS with SHA-256/192 for firmware.${framing} ${inHardware}`]
    : ["allowed", `It allows one LMS or XMSS tree from SP 800-208.${framing} ${inHardware}`];
}

function fips205({ fewTime, approved }: ParameterSet): Ruling {
  if (!fewTime) return ["not allowed", "It covers only SLH-DSA."];
  return approved
    ? ["allowed", "This is one of its twelve sets, each for up to 2^64 signatures."]
    : ["not allowed", "This is not one of its twelve sets."];
}

const rules = {
  cnsa2: { rule: "CNSA 2.0", date: "December 2024", judge: cnsa2 },
  "sp800-208": { rule: "SP 800-208", date: "October 2020", judge: sp800208 },
  fips205: { rule: "FIPS 205", date: "August 2024", judge: fips205 },
};

export function verdictsOf(set: ParameterSet): PolicyVerdict[] {
  const verdicts = Object.values(rules).map(({ judge, ...document }): PolicyVerdict => {
    const [status, reason] = judge(set);
    return { ...document, status, reason };
  });
  const reason = "The set is in a draft, which may change. A key may make at most 2^24 signatures.";
  return isDraft(set)
    ? [...verdicts, { rule: "SP 800-230", date: "April 2026", status: "draft", reason }]
    : verdicts;
}

export function statusUnder(policy: Policy, set: ParameterSet): PolicyVerdict["status"] {
  if (policy === "research") return "allowed";
  if (policy === "nist") return set.approved ? "allowed" : "not allowed";
  return rules[policy].judge(set)[0];
}
