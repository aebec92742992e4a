// The power is cut in every program and erase operation, in turn.
import { expect, test } from "vitest";
import { slots } from "../../../bench-data/scripts/boot-board.js";
import { entries, store, testKey } from "../../support/boot.js";
import { allTears, sharedOut } from "../support/tears.js";
import {
  firstEntries,
  imageOf,
  newBoard,
  refused,
  release,
  running,
  signers,
  updateOf,
} from "./support.js";

/** Every tear for the erases and the words that start and end a store, and one for each other. */
const endsInFull = (operation, count) =>
  operation <= 2 || operation > count - 5 ? allTears : sharedOut(operation);

/** An erase, the words, the last word again, and the old store's tag. */
const operationsFor = (written) => 1 + written.length / 4 + 2;

/** A board as it is when the files are in flash and nothing has run yet. */
async function prepared(files) {
  const board = newBoard({ options: ["--board", "nucleo-f411re"] }); // half the flash to copy
  await board.boot(files, "--cut-power", 1, "--seed", 0);
  return board;
}

async function cutEverywhere(board, count, tearsFor, check) {
  const start = board.snapshot();
  for (let operation = 1; operation <= count; operation++) {
    for (const seed of tearsFor(operation, count)) {
      board.restore(start);
      const { torn, lines } = await board.boot({}, "--cut-power", operation, "--seed", seed);
      expect(torn, `operation ${operation}`).toBeDefined();
      expect(lines.join()).not.toMatch(/starting|application/);
      await check(`${torn}, seed ${seed}`);
    }
  }
  board.restore(start);
  expect((await board.boot({}, "--cut-power", count + 1)).torn).toBeUndefined();
}

const next = testKey("next");
const changes = [entries.revoked(release), entries.imageKey(next)];
const update = updateOf(changes);
const old = store(firstEntries, { generation: 2, lowest: 1 });
const updated = store([...signers, ...changes], { generation: 3, lowest: 1, counters: [0, 1] });
const revoked = refused("the key is revoked");

// The other sector holds a store that was given up, which a torn erase must not revive.
const givenUp = store(firstEntries).fill(0, 0, 4);

test("an update leaves the old store or the new one, and the next boot finishes it", async () => {
  const board = await prepared({ store: givenUp, spareStore: old, update, image: imageOf() });
  const left = new Set();
  await cutEverywhere(board, operationsFor(updated) + 1, endsInFull, async (cut) => {
    const state = [old, updated].map((one) => board.sectorsWith(one).length).join();
    expect(state, cut).not.toBe("0,0");
    left.add(state);
    expect((await board.says()).slice(-2), cut).toEqual(revoked);
    expect([board.sectorsWith(old), board.sectorsWith(updated)], cut).toEqual([[], ["store"]]);
  });
  expect([...left]).toEqual(["1,0", "1,1", "0,1"]);
  expect(await board.says({ image: imageOf({}, next) })).toEqual(running(1));
});

test("a rise of the lowest version does the same, and nothing starts before it is kept", async () => {
  const raised = store(firstEntries, { generation: 3, lowest: 2 });
  const board = await prepared({ store: old, image: imageOf({ version: 2 }) });
  await cutEverywhere(board, operationsFor(raised), sharedOut, async (cut) => {
    expect(await board.says(), cut).toEqual(running(2));
    expect([board.sectorsWith(old), board.sectorsWith(raised)], cut).toEqual([[], ["spareStore"]]);
  });
});

test("a store that may be cut in its last word is made firm before the old one goes", async () => {
  const board = await prepared({ store: old, spareStore: updated, image: imageOf() });
  const torn = [];
  await cutEverywhere(board, 2, endsInFull, async (cut) => {
    torn.push(Number(/0x[\da-f]{8}/i.exec(cut)[0]));
    expect(await board.says(), cut).toEqual(revoked);
  });
  expect([...new Set(torn)]).toEqual([slots.spareStore + updated.length - 4, slots.store]);
});

test("cut after cut never loses the store", async () => {
  const board = await prepared({ store: old, update, image: imageOf() });
  const count = operationsFor(updated);
  for (const [seed, operation] of [30, 1, count - 2, 1, 2, count - 2, 1, 1, 2, 1].entries()) {
    const { lines } = await board.boot({}, "--cut-power", operation, "--seed", seed + 2);
    expect(lines.join()).not.toMatch(/trust store|starting/);
  }
  expect((await board.says()).slice(-2)).toEqual(revoked);
});
