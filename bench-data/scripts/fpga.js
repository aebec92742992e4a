// The recorded figures of the Verilog core.
import { readFileSync } from "node:fs";
import { parseRun } from "../../dist/esm/lab/index.js";
import { readJson, runPath } from "./files.js";

export function readFpga() {
  const path = runPath("fpga.jsonl");
  return {
    records: parseRun(readFileSync(path, "utf8"), path).filter(
      (record) => record.source === "simulated",
    ),
    report: readJson(runPath("fpga.json")),
  };
}
