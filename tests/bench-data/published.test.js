// The published tables against our code and our runs.
import { expect, test } from "vitest";
import { finder, publishedIn, readData } from "../../bench-data/scripts/data.js";
import { readPublished } from "../../dist/esm/lab/suites/published.js";
import { parameterSet } from "../../dist/esm/lib/binding/parameter-set.js";

const data = readData();
const campos = (...tables) => publishedIn(data, "campos-2020", ...tables);

test("Campos's signature sizes are ours, so the rows have the right names", () => {
  expect(campos("3").map(({ algorithm }) => parameterSet(algorithm).signatureBytes)).toEqual(
    campos("3").map(({ signatureBytes }) => signatureBytes),
  );
});

test("our runs cover every row of the tables that we rerun", () => {
  const covers = (ours, theirs) =>
    theirs.filter(({ algorithm, operation }) => !finder(ours)(algorithm, operation));
  expect(
    covers([...data.run("campos"), ...data.predictions], campos("9", "10", "11", "12")),
  ).toEqual([]);
  for (const { algorithm, operation } of data.predictions) {
    expect(`${algorithm} ${operation}`).not.toMatch(/SHA2|verify/);
    expect(parameterSet(algorithm).totalHeight).toBe(10);
  }
  const timed = (work) =>
    data
      .work(work)
      .records.filter(
        ({ operation, table }) => operation === "verify" && /^(II|1|2|section [45].*)$/.test(table),
      );
  expect(covers(data.run("kampanakis"), timed("kampanakis-2020"))).toEqual([]);
  expect(covers(data.run("huelsing"), timed("huelsing-2016"))).toEqual([]);
  expect(covers(data.run("wolfssl-native"), timed("wolfssl"))).toEqual([]);
});

test("a table becomes records, and one that is out of shape is refused", () => {
  const columns = [
    { operation: "verify", figure: "cycles.mean", scale: 1e6 },
    { operation: "verify", figure: "cycles.deviation", scale: 1e6 },
    { operation: "sign", figure: "stackBytes" },
  ];
  const read = (cells) =>
    readPublished({
      format: 1,
      work: "w",
      citation: "",
      platform: { chip: "c" },
      errata: [],
      tables: [{ table: "1", columns, rows: { LMS256H5W4: cells } }],
    });
  expect(read([1.145, 0.033, null]).records).toMatchObject([
    {
      algorithm: "LMS-SHA256-H5-W4",
      source: "published",
      table: "1",
      cycles: { mean: 1145000, deviation: 33000 },
    },
  ]);
  expect(() => read([1, 2])).toThrow(/wrong length/);
  expect(() => read([1, 2, -3])).toThrow(/stackBytes/);
});
