// What the manual of a release has shown. All of it must stay, and anything may be added.
import { readFileSync } from "node:fs";

export const promised = JSON.parse(readFileSync(new URL("promised.json", import.meta.url), "utf8"));

export const missingFrom = (present, names) => names.filter((name) => !present.includes(name));
