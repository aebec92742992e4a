import { expect, test } from "vitest";
import { conclusions, judge } from "../../bench-data/scripts/conclusions.js";
import { readData } from "../../bench-data/scripts/data.js";
import { generatedFiles } from "../../bench-data/scripts/generated.js";
import { pagesWithTables, tables } from "../../bench-data/scripts/pages/tables.js";
import { checkTargets } from "../../bench-data/scripts/targets.js";
import { projectText } from "../support/paths.js";

const data = readData();

test("the README's headlines, the pages, the predictions and the bundled calibrations follow from the data", async () => {
  for (const [path, text] of await generatedFiles(data)) {
    expect(projectText(path), `${path}: run make bench-docs`).toBe(text);
  }
});

test("each generated table stands once in the manual", () => {
  const text = pagesWithTables.map(projectText).join("");
  const names = [...text.matchAll(/<!-- make bench: (\S+) -->/g)].map(([, name]) => name);
  expect(names.sort()).toEqual(Object.keys(tables).sort());
});

test("the recorded runs meet our targets, and a slower one would not", () => {
  const missed = (of) => checkTargets(of).flatMap(({ target, met }) => (met ? [] : target));
  expect(missed(data)).toEqual([]);
  const doubled = (record) => ({ ...record, cycles: { mean: 2 * record.cycles.mean } });
  const slower = { ...data, run: (name) => data.run(name).map(doubled) };
  expect(missed(slower)).toContainEqual(expect.stringMatching(/^LMS-SHA256-H10-W4 verify/));
});

test("each rule lets the paper's own figures pass", () => {
  const all = Object.values(conclusions).flatMap((of) => of(data));
  const testable = all.filter((conclusion) => judge(conclusion).theirs.length > 0);
  expect(testable.length).toBe(all.length - 1);
  for (const conclusion of testable) {
    expect(judge({ ...conclusion, ours: conclusion.theirs }).verdict, conclusion.claim).toBe(
      "Holds",
    );
  }
});

test("a verdict changes with the data", () => {
  const [lmsIsFaster] = conclusions.campos(data);
  const withSlow = (pattern) => {
    const ours = lmsIsFaster.ours.map((record) =>
      pattern.test(record.algorithm)
        ? { ...record, cycles: { mean: 100 * record.cycles.mean } }
        : record,
    );
    return judge({ ...lmsIsFaster, ours }).verdict;
  };
  expect([/^XMSS/, /^HSS-GIMLI/, /^HSS/].map(withSlow)).toEqual([
    "Holds",
    "Holds in 12 of 15",
    "Does not hold",
  ]);
});
