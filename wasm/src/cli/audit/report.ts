import { Exit, printJson, printLine } from "../common/output.js";
import { counted } from "../common/words.js";
import type { Findings, Risks } from "./examine.js";

const hasAny = ({ reuses, ahead }: Risks): boolean => reuses.length + ahead.length > 0;

function listed(names: string[]): string {
  const more = names.length > 10 ? ` and ${names.length - 10} more` : "";
  return names.slice(0, 10).join(", ") + more;
}

/** Why the audit is inconclusive, although it found no leaf at risk. */
function whyInconclusive(findings: Findings, key: string): string | undefined {
  const { unread, signatures, skipped, unattributed } = findings;
  if (unread.length > 0) {
    return `cannot read ${listed(unread.map(({ file, reason }) => `${file} (${reason})`))}`;
  }
  if (signatures === 0) return `none of the ${counted(skipped, "file")} is a signature by ${key}`;
  if (!findings.isWrongKey) return undefined;
  const cause = "none verifies with the file beside it, so the key is another or the files changed";
  return `cannot tell whether ${key} made ${listed(unattributed)}: ${cause}`;
}

function asJson({ reuses, ahead }: Risks): object {
  return {
    reuses: reuses.map(({ level, leaf, names }) => ({ level, leaf: String(leaf), files: names })),
    ahead: ahead.map(({ name, index }) => ({ file: name, index: String(index) })),
  };
}

function printDetails({ certain, possible, unread }: Findings, key: string): void {
  for (const { level, leaf, names } of certain.reuses) {
    printLine(`leaf ${leaf} of level ${level} was reused: ${names.join(", ")}`);
  }
  for (const { name, index } of certain.ahead) {
    printLine(`${name} is signature number ${index}, which ${key} would use again`);
  }
  for (const { level, leaf, names } of possible.reuses) {
    printLine(
      `leaf ${leaf} of level ${level} signed twice, under an unknown key: ${names.join(", ")}`,
    );
  }
  for (const { name, index } of possible.ahead) {
    printLine(`${name} is signature number ${index} of an unknown key, and unused in ${key}`);
  }
  for (const { file, reason } of unread) printLine(`cannot read ${file}: ${reason}`);
}

function printVerdict(findings: Findings, key: string): void {
  const { signatures, skipped, certain, possible, unattributed } = findings;
  if (unattributed.length > 0) {
    printLine(`cannot tell whether ${key} or another key made ${listed(unattributed)}`);
  }
  const others = skipped === 0 ? "" : ` (and ${counted(skipped, "other file")})`;
  let verdict = "no reused leaf";
  if (hasAny(possible)) {
    verdict = "to learn whose they are, put the FILE that one of them signed beside its FILE.sig";
  }
  if (certain.ahead.length > 0) verdict = `do not sign with ${key}`;
  if (certain.reuses.length > 0) verdict = "stop trusting this key";
  printLine(`${counted(signatures, "signature")}${others}: ${verdict}`);
}

/** A leaf at risk gives exit status 1, even if some files could not be read. */
export function report(findings: Findings, key: string, json: boolean): void {
  const { signatures, skipped, certain, possible, unattributed, unread } = findings;
  const isAtRisk = hasAny(certain) || (hasAny(possible) && !findings.isWrongKey);
  const inconclusive = isAtRisk ? undefined : whyInconclusive(findings, key);
  if (!json) printDetails(findings, key);
  else if (signatures + unread.length > 0) {
    const rest = { possible: asJson(possible), unattributed, unread };
    printJson({ signatures, skipped, ...asJson(certain), ...rest });
  }
  if (inconclusive !== undefined) throw new Error(inconclusive);
  if (!json) printVerdict(findings, key);
  process.exitCode = isAtRisk ? Exit.notValid : Exit.success;
}
