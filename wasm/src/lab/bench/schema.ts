// The one schema of benchmark records: docs/benchmarks.md explains each field. Only what reads
// files imports this module's values, so zod stays out of the board's client.
import { z } from "zod";
import { LeafsignError } from "../../lib/util/errors.js";
import { type InputFile, readUpTo } from "../../lib/util/input-file.js";
import { inMebibytes, limits } from "../../lib/util/limits.js";
import { requireByteOrderMark, toText } from "../../lib/text/charset.js";
import { allOperations, operations } from "./operations.js";

const text = z.string().max(400);
const count = z.int().nonnegative();
const amount = z.number().nonnegative();

const spread = z
  .object({ min: amount, mean: amount, max: amount })
  .refine(({ min, mean, max }) => min <= mean && mean <= max, "the mean must lie from min to max");

const platform = z.object({
  chip: text,
  /** Absent for a processor. */
  kind: z.literal("fpga").optional(),
  compiler: text.optional(),
  flags: text.optional(),
  board: text.optional(),
  clockHz: count.optional(),
  waitStates: count.optional(),
  commit: text.optional(),
  runtime: text.optional(),
  sources: text.optional(),
});

const common = z.object({
  format: z.literal(1),
  algorithm: text,
  research: z.literal(true).optional(),
  traversal: z.enum(["none", "bds", "cache"]).optional(),
  messageBytes: count.optional(),
  cycles: spread.optional(),
  nanoseconds: spread.optional(),
  stackBytes: count.optional(),
  hashCalls: amount.optional(),
  compressions: amount.optional(),
  chainSteps: amount.optional(),
  hashShare: z.number().min(0).max(1).optional(),
  publicKeyBytes: count.optional(),
  signatureBytes: count.optional(),
  platform,
});

const counted = common.required({ hashCalls: true, compressions: true, chainSteps: true });

const hasOneTime = [
  (record: z.infer<typeof common>) => !record.cycles !== !record.nanoseconds,
  "a record has either cycles or nanoseconds",
] as const;

const runRecord = counted
  .extend({
    operation: z.enum(allOperations),
    source: z.enum(["measured", "emulated"]),
    runs: z.int().positive(),
    workBytes: count,
    kernels: text,
    seeds: z.literal("fixed"),
    checked: z.boolean(),
  })
  .refine(...hasOneTime);

const predictedRecord = counted
  .extend({
    operation: z.enum(operations),
    source: z.literal("predicted"),
    calibratedBy: z.enum(["measured", "emulated"]),
  })
  .refine(...hasOneTime);

const simulatedRecord = common.extend({
  operation: z.literal("verify"),
  source: z.literal("simulated"),
  runs: z.int().positive(),
  cycles: spread,
});

/** Others often give one figure and no range. */
const publishedSpread = z.object({
  mean: amount,
  min: amount.optional(),
  max: amount.optional(),
  deviation: amount.optional(),
});

const publishedRecord = common.extend({
  operation: z.enum([...allOperations, "keygen+load", "leaf", "one-time-sign", "store-word"]),
  source: z.literal("published"),
  work: text,
  table: text,
  variant: text.optional(),
  cycles: publishedSpread.optional(),
  nanoseconds: publishedSpread.optional(),
  perSecond: amount.optional(),
  codeBytes: count.optional(),
  codeKilobytes: amount.optional(),
  stackKilobytes: amount.optional(),
  secretKeyBytes: count.optional(),
});

const recordSchema = z.discriminatedUnion("source", [
  runRecord,
  predictedRecord,
  simulatedRecord,
  publishedRecord,
]);

export type Spread = z.infer<typeof spread>;
export type Platform = z.infer<typeof platform>;
/** A benchmark that ran, on hardware or in the emulator. */
export type BenchRecord = z.infer<typeof runRecord>;
export type PredictedRecord = z.infer<typeof predictedRecord>;
export type PublishedRecord = z.infer<typeof publishedRecord>;
export type AnyRecord = z.infer<typeof recordSchema>;

/** `place` says in a message where the value is from. */
export function parseRecord(value: unknown, place: string): AnyRecord {
  const parsed = recordSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path = [], message = "" } = parsed.error.issues[0] ?? {};
  const field = path.length > 0 ? `${path.join(".")}: ` : "";
  throw new LeafsignError("INVALID_ARGUMENT", `${place} is not a record: ${field}${message}`);
}

/** Longer than any record. JSON.parse takes tens of bytes of memory for each open bracket. */
const longestLine = 65_536;

export function parseJson(json: string, place: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new LeafsignError("INVALID_ARGUMENT", `${place} is not JSON`, { cause });
  }
}

/** What `parse` makes of the JSON on each line that is not blank. */
export function parseLines<Row>(
  lines: string,
  name: string,
  parse: (value: unknown, place: string) => Row,
): Row[] {
  return lines.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const place = `line ${index + 1} of ${name}`;
    if (line.length > longestLine) {
      throw new LeafsignError("INVALID_ARGUMENT", `${place} is over ${longestLine} characters`);
    }
    return [parse(parseJson(line, place), place)];
  });
}

/** A saved run has one record on each line. */
export function parseRun(lines: string, name: string): AnyRecord[] {
  return parseLines(lines, name, parseRecord);
}

/** Windows' shells and editors may have saved it as UTF-16, or with a byte order mark. */
export async function readRunText(file: InputFile): Promise<string> {
  const bytes = await readUpTo(file, limits.runBytes);
  if (bytes) {
    const decoded = toText(bytes);
    requireByteOrderMark(decoded, file.name);
    return decoded;
  }
  const limit = inMebibytes(limits.runBytes);
  throw new LeafsignError("INVALID_ARGUMENT", `${file.name} is over ${limit}, so it is not a run`);
}

export async function readRun(file: InputFile): Promise<AnyRecord[]> {
  return parseRun(await readRunText(file), file.name);
}
