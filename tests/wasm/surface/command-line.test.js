import { expect, test } from "vitest";
import { Exit } from "../../../dist/esm/cli/common/output.js";
import { fields, flagOf, needNames, writeNeed } from "../../../dist/esm/lab/explore/needs.js";
import { openNeeds } from "../../../dist/esm/lab/explore/presets.js";
import { projectText } from "../../support/paths.js";
import { commands } from "./commands.js";
import { expectRecorded } from "./record.js";

/** `explore` reads these itself, as the dashboard does, so Commander knows only their names. */
function needOf(option) {
  const name = needNames.find((each) => option.long === `--${flagOf(each)}`);
  if (!name) return {};
  const { choices } = fields[name];
  return {
    argChoices: choices && Object.keys(choices),
    defaultValue: writeNeed(name, openNeeds[name]) || undefined,
  };
}

function optionLine(option, command) {
  const { flags, mandatory, argChoices, defaultValue, defaultValueDescription, conflictsWith } = {
    ...option,
    ...(command.name() === "explore" && needOf(option)),
  };
  const facts = [
    mandatory && "required",
    argChoices?.join("|"),
    defaultValue !== undefined && `default ${defaultValueDescription ?? defaultValue}`,
    conflictsWith.length > 0 && `not with ${conflictsWith.join(" or ")}`,
  ];
  return `    ${[flags, ...facts.filter(Boolean)].join("; ")}`;
}

function argumentWord(argument) {
  const word = argument.name() + (argument.variadic ? "..." : "");
  return argument.required ? `<${word}>` : `[${word}]`;
}

test("the commands, their arguments and flags, and the exit statuses are as recorded", () => {
  const lines = [...commands].flatMap(([name, command]) => [
    [name, ...command.registeredArguments.map(argumentWord)].join(" "),
    ...command.options.map((option) => optionLine(option, command)).sort(),
  ]);
  const statuses = Object.entries(Exit).map(([meaning, status]) => `exit ${status}: ${meaning}`);
  expectRecorded("command-line.txt", [...lines, ...statuses]);
});

test.for([...commands].slice(1))("the help of %s shows an example", ([name, command]) => {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  expect(help).toContain(`Example:\n  ${name} `);
});

test("the manual names every command and every flag", () => {
  const manual = projectText("docs/command-line.md");
  const names = [...commands].flatMap(([name, { options }]) => [
    name,
    ...options.map(({ long }) => long),
  ]);
  expect(names.filter((name) => !new RegExp(`${name}(?![\\w-])`).test(manual))).toEqual([]);
});
