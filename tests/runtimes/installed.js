import { join } from "node:path";
import { root } from "../support/paths.js";

/** Only `make test-all` installs the runtimes. */
export const haveRuntimes = Boolean(process.env.LEAFSIGN_SLOW);

export const runtime = (path) => join(root, "build/runtimes/node_modules", path);
export const nodeOf = (version) => runtime(`node-${version}/bin/node`);
