// Times the cost model's probes in WebAssembly, for the explorer's key generation on a computer.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { benchInWasm, calibrate, suites, toWorkload } from "../../dist/esm/lab/index.js";
import { root } from "./files.js";
import { formatted } from "./formatted.js";
import { thisHost } from "./measuring.js";

const records = [];
for (const request of suites.calibration()) {
  records.push(await benchInWasm(toWorkload(request), thisHost));
}

const filepath = join(root, "wasm/src/lab/cost/bundled-host.ts");
const source = `// Written by \`make calibrate-host\`.
  import type { Calibration } from "./calibration.js";

  export const bundledHostCalibration: Calibration = ${JSON.stringify(calibrate(records))};`;
writeFileSync(filepath, await formatted(filepath, source));
