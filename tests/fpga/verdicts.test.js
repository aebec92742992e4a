// The Verilog beside the C core, on valid signatures and on damaged ones.
import { describe, expect, test } from "vitest";
import { hssSample, lmsSample } from "../../fpga/scripts/samples.js";
import { flipped, seeded } from "../support/bytes.js";
import { signed } from "../support/signed.js";
import { fieldsOf } from "./fields.js";
import { everySet, quickSet, slow, useBothCores, withWord } from "./support.js";

const bothGive = useBothCores();
const message = seeded("message", 40);
const valid = (name, sample) => ({ ...sample, name, valid: true });
const forged = (name, sample, changes) => ({ ...sample, ...changes, name, valid: false });
const pick = (label, below) => Buffer.from(seeded(label, 4)).readUInt32BE() % below;
const flipBit = (bytes, bit) => flipped(bytes, bit >> 3, 1 << (bit % 8));

describe("accepts", () => {
  test("every n, H and W", async () => {
    await bothGive(everySet.map((set, i) => valid(set, lmsSample(set, message, `set ${i}`))));
  });

  test("1 to 8 levels of mixed sets", async () => {
    const sets = everySet.filter(({ w }) => slow || w < 8);
    const cases = Array.from({ length: slow ? 64 : 8 }, (_, i) => {
      const levels = Array.from({ length: 1 + (i % 8) }, (_, level) => {
        return sets[pick(`${i} ${level}`, sets.length)];
      });
      return valid(levels, hssSample(levels, message, `levels ${i}`));
    });
    await bothGive(cases, ["--stalls", "1"]);
  });

  test("the longest signature", async () => {
    const sample = hssSample(Array(8).fill({ n: 32, h: 25, w: 1 }), message, "longest");
    expect(sample.signature).toHaveLength(74_988);
    await bothGive([valid("longest", sample)]);
  });

  test("the first and the last leaf", async () => {
    const edges = [5, 10, 15, 20, 25].flatMap((h) => [0, 2 ** h - 1].map((leaf) => ({ h, leaf })));
    await bothGive(
      edges.map((edge) => valid(edge, lmsSample({ ...quickSet, ...edge }, message, "edge"))),
    );
  });

  test("a message that ends anywhere in a block, or is empty or long", async () => {
    const sizes = [...Array(slow ? 200 : 66).keys(), slow ? 300_000 : 70_000];
    const cases = sizes.map((size) => valid(size, lmsSample(quickSet, seeded("m", size), "m")));
    await bothGive(cases);
    if (slow) await bothGive(cases, ["--stalls", "2"]);
  });
});

describe("from our own signer, with stalls", () => {
  const algorithms = [
    "HSS-SHA256_192-H5-W2-H5-W1",
    "LMS-SHA256-H5-W4",
    ...(slow ? ["LMS-SHA256_192-H10-W8", "HSS-SHA256-H5-W1-H10-W2-H5-W8"] : []),
  ];

  test.each(algorithms)("%s is rejected with a bit flipped in any field", async (algorithm) => {
    const sample = signed(algorithm);
    const fields = [
      ...fieldsOf(sample).filter(({ name }) => slow || !/y\[\d*[1-9]\]/.test(name)),
      { part: "message", name: "message", offset: 0, size: sample.message.length },
    ];
    const cases = fields.map(({ part, name, offset, size }) => {
      const bit = 8 * offset + pick(name, 8 * size);
      return forged(name, sample, { [part]: flipBit(sample[part], bit) });
    });
    await bothGive([valid("before", sample), ...cases, valid("after", sample)], ["--stalls", "3"]);
  });
});

describe("rejects", () => {
  const levels = [quickSet, { n: 32, h: 10, w: 2 }];
  const samples = {
    lms: lmsSample(levels[1], message, "lms"),
    hss: hssSample(levels, message, ""),
  };
  const { lms, hss } = samples;

  // No hash covers the top root, so only the comparison can reject these.
  test("a root that differs in any one word, or under test-all any one bit", async () => {
    const cases = Object.values(samples).flatMap((sample) => {
      const { offset, size } = fieldsOf(sample).find(({ name }) => name === "key 0 root");
      return [...Array(8 * size).keys()]
        .filter((bit) => slow || bit % 33 === 0)
        .map((bit) =>
          forged(bit, sample, { publicKey: flipBit(sample.publicKey, 8 * offset + bit) }),
        );
    });
    await bothGive(cases);
  });

  test("any other count, type code or leaf number", async () => {
    const sample = hssSample([quickSet, quickSet], message, "codes");
    const words = fieldsOf(sample).filter(({ size }) => size === 4);
    const cases = words.flatMap(({ part, name, offset }) => {
      const right = Buffer.from(sample[part]).readUInt32BE(offset);
      const oneBitOff = Array.from({ length: 32 }, (_, bit) => (right ^ (1 << bit)) >>> 0);
      return [...Array(slow ? 26 : 0).keys(), ...oneBitOff.filter((_, bit) => slow || bit % 9 < 2)]
        .filter((value) => value !== right)
        .map((value) =>
          forged([name, value], sample, { [part]: withWord(sample[part], offset, value) }),
        );
    });
    await bothGive(cases);
  });

  test("a leaf past the tree, at once, though the path leads to the root", async () => {
    const cases = [5, 10, 15, 20, 25].flatMap((h) =>
      [2 ** h, 2 ** 26, 2 ** 30].map((leaf) =>
        forged([h, leaf], lmsSample({ ...quickSet, h, leaf }, message, "past")),
      ),
    );
    for (const { cycles } of await bothGive(cases)) expect(cycles).toBeLessThan(50);
  });

  test("every pair of type codes that names no set, before it reads on", async () => {
    const isSet = ([tree, ots]) =>
      tree >= 5 && tree <= 14 && ots >= 1 && ots <= 8 && tree >= 10 === ots >= 5;
    const cases = Array.from({ length: 32 * 32 }, (_, i) => [i % 32, i >> 5])
      .filter((codes) => !isSet(codes))
      .map((codes) => {
        const publicKey = withWord(withWord(lms.publicKey, 0, codes[0]), 4, codes[1]);
        return forged(codes, lms, { publicKey });
      });
    // A later check would reject most of these too, and hide a fault in this one.
    for (const { cycles } of await bothGive(cases)) expect(cycles).toBeLessThan(10);
  });

  test("a child key whose codes name no set, though its parent signed it", async () => {
    const child = (codes) => hssSample([quickSet, { ...quickSet, codes }], message, "child");
    await bothGive([
      valid("right", child([10, 6])),
      ...[
        [10, 2],
        [10, 14],
        [26, 6],
        [10, 22],
      ].map((codes) => forged(codes, child(codes))),
    ]);
  });

  test("nine levels, and none", async () => {
    const eight = hssSample(Array(8).fill(quickSet), message, "eight");
    const nine = hssSample(Array(9).fill(quickSet), message, "nine");
    const one = hssSample([quickSet], message, "one");
    await bothGive([
      forged("nine", nine),
      forged("nine as one", one, { publicKey: withWord(one.publicKey, 0, 9) }),
      forged("none as eight", eight, { publicKey: withWord(eight.publicKey, 0, 0) }),
    ]);
  });

  test("any other length", async () => {
    const resized = (bytes, size) => Buffer.concat([bytes], size);
    const cases = Object.entries(samples).flatMap(([name, sample]) => {
      const { publicKey, signature } = sample;
      const near = [-32, -4, -3, -1, 1, 2, 3, 4, 32, 2 ** 16, 2 ** 17, 2 ** 18];
      const cuts = fieldsOf(sample)
        .filter(({ part, name }) => part === "signature" && (slow || !/\[[1-9]/.test(name)))
        .map(({ offset }) => offset);
      const sizes = {
        publicKey: [...Array(130).keys()].filter((size) => size !== publicKey.length),
        signature: [...cuts, ...near.map((more) => signature.length + more)],
      };
      return Object.entries(sizes).flatMap(([part, list]) =>
        list.map((size) =>
          forged([name, part, size], sample, { [part]: resized(sample[part], size) }),
        ),
      );
    });
    await bothGive(cases);
  });

  test("another message, and the other framing", async () => {
    const framed = hssSample([quickSet], message, "framed");
    await bothGive([
      forged("shorter", lms, { message: message.subarray(0, -1) }),
      forged("longer", hss, { message: Buffer.concat([message, Buffer.of(0x80)]) }),
      forged("bare key", framed, { publicKey: framed.publicKey.subarray(4) }),
      forged("bare signature", framed, { signature: framed.signature.subarray(4) }),
    ]);
  });

  test.runIf(slow).each([1, 2, 3, 4])("2,000 seeded mutations, batch %i", async (batch) => {
    const sets = everySet.filter(({ w }) => w < 8);
    const originals = Array.from({ length: 20 }, (_, i) => {
      const label = `${batch} ${i}`;
      const chosen = [0, 1, 2].map((level) => sets[pick(`${label} ${level}`, sets.length)]);
      return hssSample(chosen.slice(0, 1 + (i % 3)), seeded(label, 1 + 7 * i), label);
    });
    const mutations = [
      (bytes, at, label) => flipped(bytes, at, 1 + pick(`${label} mask`, 255)),
      (bytes, at) => Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + 4)]),
      (bytes, at) => Buffer.concat([bytes.subarray(0, at), Buffer.alloc(4), bytes.subarray(at)]),
      (bytes, at) => flipped(bytes, at, 0x80),
    ];
    const cases = Array.from({ length: 2000 }, (_, i) => {
      const label = `mutation ${batch} ${i}`;
      const sample = originals[i % originals.length];
      const part = ["publicKey", "message", "signature", "signature"][pick(`${label} part`, 4)];
      const mutate = mutations[pick(`${label} kind`, mutations.length)];
      const changed = mutate(sample[part], pick(label, sample[part].length), label);
      return forged(label, sample, { [part]: changed });
    });
    const untouched = originals.map((sample, i) => valid(i, sample));
    await bothGive([...cases, ...untouched], ["--stalls", String(batch)]);
  });
});
