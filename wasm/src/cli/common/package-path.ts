import { fileURLToPath } from "node:url";

/** This code lies four folders down, in dist/esm and in the bundle alike. */
export function inPackage(path: string): string {
  return fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
}
