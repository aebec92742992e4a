// The explorer's state in the page's address. Version 1 is described in docs/dashboard.md.
import {
  type Needs,
  flagOf,
  needNames,
  openNeeds,
  presets,
  readNeeds,
  writeNeed,
} from "@leafsign/lab";
import { type MeasureName, measureNames } from "./measures";

export interface ExploreState {
  needs: Needs;
  x: MeasureName;
  y: MeasureName;
  /** The recommended set is shown if this is absent. */
  selected: string | undefined;
  pins: string[];
}

export const firstState: ExploreState = {
  needs: presets["secure-boot"].needs,
  x: "size",
  y: "boot",
  selected: undefined,
  pins: [],
};

export const mostPins = 8;
const version = "1";
const knownKeys = new Set(["v", "x", "y", "set", "pin", ...needNames.map(flagOf)]);

export function writeAddress({ needs, x, y, selected, pins }: ExploreState): string {
  const entries = [
    ["v", version],
    ...needNames.map((name) => [flagOf(name), writeNeed(name, needs[name]).replace(" ", "")]),
    ["x", x],
    ["y", y],
    ["set", selected ?? ""],
    ...pins.map((name) => ["pin", name]),
  ];
  return `#explore?${new URLSearchParams(entries.filter(([, text]) => text)).toString()}`;
}

/** An invalid setting keeps its value from `current`, and yields a complaint. */
export function readAddress(
  hash: string,
  current: ExploreState,
): { state: ExploreState; complaints: string[] } {
  const query = /^#explore\?(.+)/.exec(hash)?.[1];
  if (!query) return { state: current, complaints: [] };
  const params = new URLSearchParams(query);
  const quoted = (text: string): string => JSON.stringify(text.slice(0, 40));
  const asked = params.get("v") ?? version;
  if (asked !== version) {
    return { state: current, complaints: [`it is of version ${quoted(asked)}, not ${version}`] };
  }
  const strangers = [...new Set(params.keys())].filter((key) => !knownKeys.has(key)).slice(0, 5);
  const textOf = (flag: string): string | undefined => params.get(flag) ?? undefined;
  const read = readNeeds(current.needs, textOf);
  const complaints = [
    ...read.complaints,
    ...strangers.map((key) => `${quoted(key)} means nothing here`),
  ];
  const axis = (key: "x" | "y"): MeasureName => {
    const text = params.get(key) ?? firstState[key];
    const found = measureNames.find((name) => name === text);
    if (!found)
      complaints.push(`${key} ${quoted(text)}: it must be one of ${measureNames.join(", ")}`);
    return found ?? current[key];
  };
  const [x, y] = [axis("x"), axis("y")];
  const pins = [...new Set(params.getAll("pin"))];
  if (pins.length > mostPins) complaints.push(`it pins more than ${mostPins} sets`);
  const selected = params.get("set") || undefined;
  // A damaged address may be truncated too, so only a valid one resets the settings that it omits.
  if (complaints.length > 0) {
    const kept = [...new Set([...current.pins, ...pins])].slice(0, mostPins);
    const state = { needs: read.needs, x, y, selected: selected ?? current.selected, pins: kept };
    return { state, complaints };
  }
  const { needs } = readNeeds(openNeeds, textOf);
  return { state: { needs, x, y, selected, pins }, complaints };
}
