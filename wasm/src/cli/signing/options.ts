import { Option } from "commander";
import { parseCount } from "../common/numbers.js";

export function threadsOption(): Option {
  return new Option(
    "--threads <number>",
    "workers for a tall tree (default: one per core)",
  ).argParser((text) => Number(parseCount(text)));
}

/** BASE, for BASE.key and BASE.pub. People also type one of those two. */
export function baseOf(out: string): string {
  const base = out.replace(/(?<=[^/\\])\.(key|pub)$/, "");
  if (/(^|[/\\])\.{0,2}$/.test(base) || base === "-") {
    throw new Error("--out needs the start of a file's name, such as release or keys/release");
  }
  return base;
}
