// Keeps the report of `make fpga`: its cycles as a run, and the rest beside that.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { asLines, readJson, root, runPath } from "./files.js";

const { records, ...report } = readJson(join(root, "build/fpga/report.json"));
writeFileSync(runPath("fpga.jsonl"), asLines(records));
writeFileSync(runPath("fpga.json"), `${JSON.stringify(report, null, 2)}\n`);
