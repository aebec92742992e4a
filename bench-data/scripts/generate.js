import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readData } from "./data.js";
import { root } from "./files.js";
import { generatedFiles } from "./generated.js";
import { checkTargets } from "./targets.js";

const data = readData();
for (const [path, text] of await generatedFiles(data)) writeFileSync(join(root, path), text);
for (const { target, met } of checkTargets(data)) console.log(met ? "met   " : "MISSED", target);
