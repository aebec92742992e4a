import { execFileSync } from "node:child_process";
import { root } from "../prebuilt.js";

/**
 * Runs the npm that is running us. Its output goes to stderr, since `npm pack` reports on stdout.
 * @param {string[]} args
 */
export function npm(...args) {
  node(process.env.npm_execpath ?? "npm", ...args);
}

/** @param {string[]} args */
export function node(...args) {
  execFileSync(process.execPath, args, { cwd: root, stdio: ["ignore", 2, 2] });
}
