import { type Platform, type Source, asBareLms, frequency } from "@leafsign/lab";

interface Figure {
  mean: number;
  min?: number;
  max?: number;
}

/** What the page shows of any record: ours, a paper's or WebCrypto's. */
export interface Row {
  algorithm: string;
  research?: true;
  operation: string;
  source: Source;
  platform: Platform;
  cycles?: Figure;
  nanoseconds?: Figure;
  perSecond?: number;
  stackBytes?: number;
  workBytes?: number;
  runs?: number;
  compressions?: number;
  checked?: boolean;
  kernels?: string;
  traversal?: string;
  work?: string;
  table?: string;
  variant?: string;
}

/** A paper's tables, a run that the page carries, or one of the user's. */
export interface Dataset {
  id: string;
  name: string;
  owner: "published" | "ours" | "yours";
  citation?: string;
  errata?: string[];
  records: Row[];
}

/** The work of logic is not that of a processor, so the two are never paired. */
export function operationOf({ operation, platform }: Row): string {
  return platform.kind === "fpga" ? `${operation} in an FPGA` : operation;
}

/** Equal for the same work. Some papers frame their one LMS tree as HSS. */
export function benchmarkOf(row: Row): string {
  return `${asBareLms(row.algorithm)} ${operationOf(row)}`;
}

/** What sets a record apart from others of its benchmark and machine. */
export function variantOf({ variant, kernels, traversal }: Row): string[] {
  return [
    variant,
    kernels === "portable" ? "portable kernels" : undefined,
    traversal && traversal !== "bds" ? `traversal ${traversal}` : undefined,
  ].filter((words) => words !== undefined);
}

/** Whose figure it is, and from which machine. */
export function originOf(row: Row): string {
  const { chip, clockHz, runtime } = row.platform;
  const machine = clockHz ? `${chip} at ${frequency.show(clockHz)}` : chip;
  const program = row.source === "published" ? undefined : runtime;
  return [row.work, ...variantOf(row), machine, program].filter(Boolean).join(", ");
}

/** One record for each benchmark: the last that is no variant, or else the first. */
export function plainestOf(rows: Row[]): Map<string, Row> {
  const found = new Map<string, Row>();
  for (const row of rows) {
    if (!found.has(benchmarkOf(row)) || variantOf(row).length === 0)
      found.set(benchmarkOf(row), row);
  }
  return found;
}
