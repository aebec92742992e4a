// Vitest runs this before each test file, so that no test touches the user's record of used leaves.
import { afterAll } from "vitest";
import { scratchFolder } from "./scratch.js";

process.env.LEAFSIGN_STATE_DIR = scratchFolder(afterAll);
