import { expect, test } from "vitest";
import { commands } from "./commands.js";
import { missingFrom, promised } from "./promised.js";

test.for(Object.entries(promised.flags))("%s is there, with its flags", ([name, flags]) => {
  expect([...commands.keys()]).toContain(name);
  const present = commands.get(name).options.map(({ long }) => long);
  expect(missingFrom(present, flags)).toEqual([]);
});

test.for([...commands].slice(1))("the help of %s shows an example", ([name, command]) => {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  expect(help).toContain(`Example:\n  ${name} `);
});
