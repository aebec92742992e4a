#!/usr/bin/env node
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

// This function came with the oldest versions that `engines` in package.json allows.
if (!("styleText" in require("util"))) {
  console.error(`leafsign needs Node 20.12, 21.7 or newer, and this is ${process.version}`);
  process.exit(2);
}

// Node loads the CommonJS bundle of program.ts much sooner than it would its many ES modules.
require("../../cjs/bin/program.js");
