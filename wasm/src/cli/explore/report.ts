// What `leafsign explore` prints of a set.
import { bundledCalibration, bundledHostCalibration } from "../../lab/cost/bundled.js";
import type { Calibration } from "../../lab/cost/calibration.js";
import { rounded } from "../../lab/cost/rounded.js";
import { signatureFields } from "../../lab/explore/anatomy.js";
import { type Option, barOf } from "../../lab/explore/assess.js";
import { type Needs, flagOf, limitFields, limits } from "../../lab/explore/needs.js";
import { verdictsOf } from "../../lab/explore/policy.js";
import type { Recommendation } from "../../lab/explore/recommend.js";
import { securityBits } from "../../lab/explore/security.js";
import { bytes, count, duration, frequency } from "../../lab/explore/units.js";
import { inColumns } from "../common/columns.js";
import { printLine } from "../common/output.js";

/** The flags of the needs that the set is not known to meet. */
function unmetBy({ candidate, broken }: Option, needs: Needs): string[] {
  const bar = barOf(candidate, needs);
  return [...(bar ? [bar] : []), ...broken].map(flagOf);
}

/** A figure that is not known is `NaN` here, and so `null` in JSON. */
export function reportOf(
  option: Option,
  needs: Needs,
  choice: Recommendation | undefined,
  own: Calibration | undefined,
): object {
  const { candidate, build } = option;
  const unmet = unmetBy(option, needs);
  const recommended = choice?.option.candidate === candidate;
  return {
    algorithm: candidate.algorithm,
    signatureBytes: candidate.signatureBytes,
    publicKeyBytes: candidate.publicKeyBytes,
    research: candidate.research,
    stateful: !candidate.fewTime,
    maxSignatures: BigInt(candidate.capacity[needs.level]).toString(),
    securityBits: Math.floor(securityBits(candidate, needs.signatures)),
    source: "predicted",
    calibratedBy: (own && candidate.ownCalibration ? own : bundledCalibration).source,
    clockHz: needs.clock,
    imageBytes: needs.image,
    signer: needs.signer,
    bootSeconds: rounded(option.boot),
    hashImageSeconds: rounded(option.hashImage),
    checkSignatureSeconds: rounded(option.checkSignature),
    keygenSeconds: rounded(option.keygen),
    signSeconds: rounded(option.sign),
    ramBytes: option.ram,
    flashBytes: option.flash,
    build: build?.kind ?? null,
    fits: unmet.length === 0,
    unmet,
    recommended,
    ...(recommended && { reason: choice.reason }),
    policies: verdictsOf(candidate),
  };
}

function printTable(options: Option[], needs: Needs): void {
  const rows = options.map((option) => {
    const { candidate, build } = option;
    const unmet = unmetBy(option, needs);
    const remarks = [
      candidate.research && "research set",
      build && build.kind !== "fast" && `${build.kind} build`,
      unmet.length > 0 && `fails --${unmet.join(", --")}`,
    ];
    return [
      candidate.algorithm,
      count.show(candidate.capacity[needs.level]),
      ...limits.map((limit) =>
        Number.isNaN(option[limit]) ? "unknown" : limitFields[limit].unit.show(option[limit]),
      ),
      remarks.filter(Boolean).join("; "),
    ];
  });
  const headings = ["set", "signatures", ...limits, ""];
  const alignments = ["left", "right", ...limits.map(() => "right" as const)] as const;
  inColumns([headings, ...rows], alignments).forEach(printLine);
}

function printDetail({ candidate, hashImage, checkSignature }: Option, needs: Needs): void {
  const fields = signatureFields(candidate).map(
    (field) =>
      `${field.name.replace(/^.(?=[a-z])/, (first) => first.toLowerCase())} ${bytes.show(field.bytes)}`,
  );
  const bits = Math.floor(securityBits(candidate, needs.signatures));
  const lines = [
    `Public key: ${bytes.show(candidate.publicKeyBytes)}`,
    `Signature: ${fields.join("; ")}`,
    `Boot, predicted: ${duration.show(hashImage)} for the image, ${duration.show(checkSignature)} for the signature`,
    `Security: ${bits} bits${candidate.fewTime ? ` at --signatures ${count.show(needs.signatures)}` : ""}`,
    ...verdictsOf(candidate).map(
      (each) => `${each.rule} (${each.date}): ${each.status}. ${each.reason}`,
    ),
  ];
  for (const line of ["", candidate.algorithm, ...lines.map((each) => `  ${each}`)])
    printLine(line);
}

export function printOptions(
  options: Option[],
  needs: Needs,
  own: Calibration | undefined,
  inDetail: boolean,
): void {
  if (options.length === 0) return;
  printTable(options, needs);
  if (inDetail) for (const option of options) printDetail(option, needs);
  const bases = options.map(({ candidate }) => {
    const { source, platform } = own && candidate.ownCalibration ? own : bundledCalibration;
    return `${source} runs of an ${platform.chip} with ${platform.waitStates ?? "?"} wait states`;
  });
  printLine("");
  printLine(`Times and RAM are predicted from ${[...new Set(bases)].join(", or ")}.`);
  printLine(
    `Boot is for ${bytes.show(needs.image)} at ${frequency.show(needs.clock)}. Sizes are exact, and flash is that of the linked verifier.`,
  );
  if (needs.signer === "host") {
    printLine(
      `Keygen and sign are predicted for WebAssembly on one core of: ${bundledHostCalibration.platform.chip}.`,
    );
  }
}
