import { readFile } from "node:fs/promises";
import { type Command, Option as Flag } from "commander";
import type { Calibration } from "../../lab/cost/calibration.js";
import { type Option, assess, fits, optionOf } from "../../lab/explore/assess.js";
import type { Builds } from "../../lab/explore/builds.js";
import { candidatesOf } from "../../lab/explore/candidate.js";
import {
  type Needs,
  fields,
  flagOf,
  needNames,
  readNeeds,
  writeNeed,
} from "../../lab/explore/needs.js";
import { type PresetName, openNeeds, presets } from "../../lab/explore/presets.js";
import { readBuilds } from "../../lab/explore/read-builds.js";
import { byPreference, recommend } from "../../lab/explore/recommend.js";
import { relaxations } from "../../lab/explore/relax.js";
import { buildLine, cSnippet, javaScriptSnippet } from "../../lab/explore/snippets.js";
import { readCalibration } from "../common/calibration-file.js";
import { printOptions, reportOf } from "./report.js";
import { parseCount } from "../common/numbers.js";
import { printJson, printLine, printNote } from "../common/output.js";
import { inPackage } from "../common/package-path.js";

const snippets = { build: buildLine, c: cSnippet, js: javaScriptSnippet };

interface Flags {
  algorithm?: string[];
  preset?: PresetName;
  top?: number;
  calibration?: string;
  export?: keyof typeof snippets;
  json?: boolean;
}

const defaultTop = 15;

async function readBoardCalibration(path: string): Promise<Calibration> {
  const calibration = await readCalibration(path);
  if (calibration.unit === "cycles" && Object.keys(calibration.kinds).length > 0) {
    return calibration;
  }
  throw new Error(`${path} calibrates no set on a board: make it with leafsign bench --calibrate`);
}

async function bundledBuilds(): Promise<Builds> {
  return readBuilds(JSON.parse(await readFile(inPackage("bench-data/runs/size.json"), "utf8")));
}

function needsOf(flags: Flags, command: Command): Needs {
  // A set that the user names is shown even if no standard has it.
  const open: Needs = { ...openNeeds, policy: flags.algorithm ? "research" : openNeeds.policy };
  const { needs, complaints } = readNeeds(
    flags.preset ? presets[flags.preset].needs : open,
    (flag) => command.getOptionValue(new Flag(`--${flag}`).attributeName()) as string | undefined,
  );
  if (complaints[0]) throw new Error(`--${complaints[0]}`);
  return needs;
}

async function explore(flags: Flags, command: Command): Promise<void> {
  const needs = needsOf(flags, command);
  const own =
    flags.calibration === undefined ? undefined : await readBoardCalibration(flags.calibration);
  const builds = await bundledBuilds();
  const candidates = candidatesOf(flags.algorithm, own);
  const options = assess(candidates, needs, builds);
  const choice = recommend(options, needs);
  const advice = (): string[] =>
    relaxations(candidates, needs, builds).map(
      (each) => `${each.advice} Then ${each.algorithm} fits.`,
    );

  if (flags.export) {
    if (!choice)
      throw new Error(["no set fits, so there is none to export.", ...advice()].join(" "));
    process.stdout.write(snippets[flags.export](choice.option));
    return;
  }
  const others = (option: Option): boolean => fits(option) && option !== choice?.option;
  const listed = flags.algorithm
    ? candidates.map((candidate) => optionOf(candidate, needs, builds))
    : [...(choice ? [choice.option] : []), ...options.filter(others).sort(byPreference(needs))];
  const shown = listed.slice(
    0,
    flags.top ?? (flags.json || flags.algorithm ? Infinity : defaultTop),
  );
  if (flags.json) {
    for (const option of shown) printJson(reportOf(option, needs, choice, own));
  } else {
    printOptions(shown, needs, own, flags.algorithm !== undefined);
    if (shown.length < listed.length) printLine(`${listed.length - shown.length} more: see --top.`);
    if (choice && (!flags.algorithm || listed.length > 1)) {
      printLine(`Recommended: ${choice.option.candidate.algorithm}. ${choice.reason}`);
    }
  }
  if (!choice) ["No set fits.", ...advice()].forEach(flags.json ? printNote : printLine);
}

function flagFor(name: keyof Needs): Flag {
  const { help, choices } = fields[name];
  const fallback = writeNeed(name, openNeeds[name]);
  const values = choices ? `: ${Object.keys(choices).join(", ")}` : "";
  return new Flag(
    `--${flagOf(name)} <value>`,
    help + values + (fallback && `; default: ${fallback}`),
  );
}

export function addExplore(program: Command): void {
  const command = program
    .command("explore")
    .description("find the parameter sets that fit your limits, and recommend one")
    .addHelpText(
      "after",
      "\nExample:\n  leafsign explore --signatures 10000 --max-size 4KiB --max-boot 100ms --max-keygen 1h",
    )
    .action(explore);
  const flags = [
    new Flag("--algorithm <name...>", "describe these sets, whether or not they fit"),
    new Flag("--preset <name>", "needs to start from").choices(Object.keys(presets)),
    ...needNames.map(flagFor),
    new Flag(
      "--top <number>",
      `how many to list; default: ${defaultTop}, or all as JSON`,
    ).argParser((text) => Number(parseCount(text))),
    new Flag(
      "--calibration <file>",
      "a run saved by bench --calibrate; default: the emulated board",
    ),
    new Flag("--export <form>", "print the recommended set as code").choices(Object.keys(snippets)),
    new Flag("--json", "print one JSON object per set").conflicts("export"),
  ];
  for (const flag of flags) command.addOption(flag);
}
