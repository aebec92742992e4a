// Where a work prints a figure twice, or a figure follows from another, the two must agree.
import { expect, test } from "vitest";
import { finder, publishedIn, readData } from "../../bench-data/scripts/data.js";
import { readPublished } from "../../dist/esm/lab/suites/published.js";
import { parameterSet } from "../../dist/esm/lib/binding/parameter-set.js";

const data = readData();
const campos = (...tables) => publishedIn(data, "campos-2020", ...tables);

test("Campos Table 4 is Tables 9 to 11, cut to two decimals", () => {
  const inFull = finder(campos("9", "10", "11"));
  expect(campos("4")).toHaveLength(27);
  for (const { algorithm, operation, cycles } of campos("4")) {
    expect(Math.floor(inFull(algorithm, operation).cycles.mean / 1e4) * 1e4).toBe(cycles.mean);
  }
});

test("Campos Table 8 is in Table 12", () => {
  const inFull = finder(campos("12"));
  expect(
    campos("8").map(({ algorithm, operation }) => inFull(algorithm, operation).stackBytes),
  ).toEqual(campos("8").map(({ stackBytes }) => stackBytes));
});

test("Campos's key generation grows with the top tree, in every row", () => {
  const [low, tall, layered] = ["9", "10", "11"].map((table) =>
    campos(table).filter(({ operation }) => operation === "keygen"),
  );
  expect([low.length, tall.length, layered.length]).toEqual([23, 24, 24]);
  for (const [i, { algorithm, cycles }] of layered.entries()) {
    expect(tall[i].cycles.mean / cycles.mean / 32, algorithm).toBeCloseTo(1, 2);
    const single = low.find((record) => record.algorithm === tall[i].algorithm.replace("10", "5"));
    if (single) expect(single.cycles.mean / cycles.mean, algorithm).toBeCloseTo(1, 2);
  }
});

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
