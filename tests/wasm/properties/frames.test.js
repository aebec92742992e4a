// The lines that come from a board.
import fc from "fast-check";
import { expect, test } from "vitest";
import { Channel } from "../../../dist/esm/lab/board/channel.js";
import { Frame, seal } from "../../../dist/esm/lab/board/frame.js";
import { forAll, unlessRefused } from "./check.js";
import { damagedOrNoise } from "./damage.js";

const text = 'result algorithm=LMS-SHA256-H5-W4 runs=32 mean=1234567 flags="-O2 x=1" digest=00ff';
const asText = (bytes) => new TextDecoder().decode(bytes);

test("fields read back, whatever their text looks like", () => {
  const value = fc.oneof(fc.maxSafeNat(), fc.stringMatching(/^[ !#-~]*$/), fc.constant(" a=1 *0"));
  const entries = fc.uniqueArray(fc.tuple(fc.stringMatching(/^[a-z]+$/), value), {
    selector: ([key]) => key,
  });
  return forAll(150, entries, (fields) => {
    const words = fields.map(([key, v]) => `${key}=${typeof v === "string" ? `"${v}"` : v}`);
    const frame = Frame.parse(seal(["word", ...words].join(" ")));
    const read = ([key, v]) => [key, typeof v === "string" ? frame.text(key) : frame.number(key)];
    expect([frame.word, fields.map(read)]).toEqual(["word", fields]);
  });
});

test("a changed line is never a frame", () =>
  forAll(750, damagedOrNoise(seal(text)).map(asText), (line) => {
    expect(Frame.parse(line) !== undefined).toBe(line === seal(text));
  }));

test("under a right checksum, a number is exact or refused", () =>
  forAll(500, damagedOrNoise(text).map(asText), async (line) => {
    const frame = Frame.parse(seal(line));
    const mean = await unlessRefused(["LINK_FAILED"], () => frame.number("mean"));
    if (mean !== undefined) expect(BigInt(mean)).toBe(BigInt(frame.text("mean")));
  }));

async function linesOf(bytes, step) {
  let at = -step;
  const link = {
    read: async () => ((at += step) < bytes.length ? bytes.slice(at, at + step) : null),
  };
  const lines = [];
  await new Channel(link, (line) => lines.push(line)).closed;
  return lines;
}

test("where the bytes are split makes no difference to the lines", () =>
  forAll(100, damagedOrNoise(`${text}\r\né\n\r\n${text}\n`), fc.nat(20), async (bytes, step) => {
    expect(await linesOf(bytes, 1 + step)).toEqual(await linesOf(bytes, 10_000));
  }));
