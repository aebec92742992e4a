import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { scratchFile } from "../../support/scratch.js";
import { build, shortTimeout, reports, saved, start, toWords } from "./harness.js";

const ERASED = 0xffffffff;
const [SECTOR_1, SECTOR_SIZE] = [0x4000, 0x4000];
const WORD = "REG(0x08004000)";

describe("flash", shortTimeout, () => {
  test("ignores its control register until it is unlocked, and after it is locked", async () => {
    const words = await reports(`
      FLASH_CR = PG; report(FLASH_CR);
      unlock(); FLASH_CR = X32; report(FLASH_CR);
      FLASH_CR = LOCK; FLASH_CR = PG; report(FLASH_CR);`);
    expect(words).toEqual([0x80000000, 0x200, 0x80000000]);
  });

  test("is programmed by word, halfword and byte, and only from one to zero", async () => {
    const words = await reports(`
      unlock(); program(0x08004000, 0xFFFF00FF); report(${WORD});
      ${WORD} = 0xF0FFFFF0; report(${WORD});
      FLASH_CR = 1 << 8 | PG; REG16(0x08004002) = 0xFF0F; FLASH_CR = PG; REG8(0x08004000) = 0x7F;
      report(${WORD}); report(REG(0x4000)); report(FLASH_SR);`);
    expect(words).toEqual([0xffff00ff, 0xf0ff00f0, 0xf00f0070, 0xf00f0070, 0]);
  });

  test.each([
    ["PGSERR without PG", `FLASH_CR = X32; ${WORD} = 0;`, 0x80],
    ["PGPERR for the wrong width", "FLASH_CR = X32 | PG; REG8(0x08004000) = 0;", 0x40],
    [
      "PGAERR across a row",
      '__asm__("str %0, [%1]" :: "r"(FLASH_CR = PG), "r"(0x0800400E));',
      0x20,
    ],
    ["WRPERR for a sector that is not there", "erase(12);", 0x10],
    ["OPERR too with ERRIE", `FLASH_CR = 1 << 25; ${WORD} = 0;`, 0x82],
    ["EOP with EOPIE", `FLASH_CR = 1 << 24 | X32 | PG; ${WORD} = -1;`, 0x01],
  ])("sets %s, and changes nothing", async (_, statements, flags) => {
    const words = await reports(`
      unlock(); ${statements}
      report(FLASH_SR); FLASH_SR = FLASH_SR; report(FLASH_SR);
      report(${WORD} & REG(0x0800400C) & REG(0x08004010));`);
    expect(words).toEqual([flags, 0, ERASED]);
  });

  test.each([
    ["stm32f4discovery", 3, 0x0800c000, 0x08010000, 250],
    ["stm32f4discovery", 4, 0x08010000, 0x08020000, 550],
    ["stm32f4discovery", 10, 0x080c0000, 0x080e0000, 1000],
    ["nucleo-f411re", 6, 0x08040000, 0x08060000, 1000],
  ])("of the %s erases just sector %i", async (name, sector, first, end, milliseconds) => {
    const edges = [first - 4, first, end - 4, end];
    const words = await reports(
      `unlock(); ${edges.map((at) => `program(${at}, 0);`).join("")}
       ticks_on(); erase(${sector}); report(TIM5_CNT);
       ${edges.map((at) => `report(REG(${at}));`).join("")}`,
      { flags: ["--board", name] },
    );
    expect(words).toEqual([milliseconds, 0, ERASED, ERASED, 0]);
  });

  test("stalls code in flash for 16 µs a word, while code in RAM sees BSY", async () => {
    const [stalled, status] = await reports(`
      counter_on(); unlock(); FLASH_CR = X32 | PG;
      uint32_t start = DWT_CYCCNT; ${WORD} = 1; report(DWT_CYCCNT - start);
      REG(0x20000000) = 0x68086000; REG(0x20000004) = 0x4770; /* str r0, [r0]; ldr r0, [r1]; bx lr */
      report(((uint32_t (*)(uint32_t, volatile void *))0x20000001)(0x08004004, &FLASH_SR));`);
    expect(Math.floor(stalled / 16)).toBe(16);
    expect(status).toBe(1 << 16);
  });

  test("reads stale after an erase until the data cache is reset while it is off", async () => {
    const words = await reports(`
      FLASH_ACR = DCEN; unlock(); program(0x08004000, 1); program(0x08004004, 2); erase(1);
      report(${WORD});
      program(0x08004004, 5); report(REG(0x08004004));
      FLASH_ACR = DCEN | DCRST; FLASH_ACR = DCEN; report(${WORD});
      FLASH_ACR = 0; report(${WORD});
      FLASH_ACR = DCEN; report(${WORD});
      FLASH_ACR = 0; FLASH_ACR = DCRST; FLASH_ACR = DCEN; report(${WORD});`);
    expect(words).toEqual([1, 5, 1, ERASED, 1, ERASED]);
  });

  test("runs and prices the new code after its old code is replaced", async () => {
    const words = await reports(`
      counter_on(); unlock();
      for (volatile int pass = 0; pass < 2; pass++) {
        erase(1);
        program(0x08004000, pass == 0 ? 0x47702007 : 0x47706800); /* movs r0, #7 or ldr r0, [r0] */
        uint32_t start = DWT_CYCCNT, result = ((uint32_t (*)(uint32_t))0x08004001)(0x08000000);
        report(DWT_CYCCNT - start); report(result);
      }`);
    expect([words[1], words[3], words[2] - words[0]]).toEqual([7, 0x20020000, 1]);
  });
});

describe("a flash file", shortTimeout, () => {
  test("keeps what was programmed, even if the emulator is killed", async () => {
    const file = scratchFile("flash");
    const image = build(
      `serial_on(); unlock(); program(0x08004000, ${WORD} << 1); report(${WORD}); get();`,
    );
    for (const [args, expected] of [
      [[image], 0xfffffffe],
      [[image], 0xfffffffc],
      [[], 0xfffffff8],
    ]) {
      const board = start("--flash", file, ...args);
      expect((await board.output(4)).readUInt32LE()).toBe(expected);
      board.child.kill("SIGKILL");
      await board.ended;
    }
  });

  test("shows another program's write after a reset, in code too", async () => {
    const file = scratchFile("flash");
    const image = build(`
      serial_on();
      register uint32_t word __asm__("r4");
      __asm__ volatile("movs r4, #0xA5" : "=r"(word) : : "cc");
      report(word);
      get();`);
    const board = start("--flash", file, image);
    await board.output(4);
    const bytes = readFileSync(file);
    bytes[bytes.indexOf(Uint8Array.of(0xa5, 0x24))] = 0x5a; // the MOVS
    writeFileSync(file, bytes, { flag: "r+" });
    board.child.kill("SIGUSR1");
    expect(toWords(await board.output(8))).toEqual([0xa5, 0x5a]);
  });

  test("is erased as a whole by code in RAM", async () => {
    const file = saved(Buffer.alloc(1 << 20), "flash");
    const image = build(`
      unlock(); REG(0x20000000) = 0xBE006008; /* str r0, [r1]; bkpt */
      ((void (*)(uint32_t, volatile void *))0x20000001)(X32 | MER | STRT, &FLASH_CR);`);
    expect((await start("--flash", file, image).ended).stderr).toContain("BKPT");
    expect(readFileSync(file).equals(Buffer.alloc(1 << 20, 0xff))).toBe(true);
  });

  test("has just the image's sectors erased for it", async () => {
    const file = saved(Buffer.alloc(1 << 20), "flash");
    const words = await reports(`report(REG(0x08003FFC)); report(${WORD});`, {
      flags: ["--flash", file],
    });
    expect(words).toEqual([ERASED, 0]);
  });
});

describe("a power cut", shortTimeout, () => {
  const ones = (bytes) =>
    bytes.reduce((sum, byte) => sum + byte.toString(2).replaceAll("0", "").length, 0);

  /** Sector 1, which starts full of 0x0F, after a cut in that operation with each seed. */
  async function afterCuts(image, operation, seeds) {
    const file = scratchFile("flash");
    const sectors = [];
    for (const seed of seeds) {
      writeFileSync(file, Buffer.alloc(1 << 20, 0x0f));
      const args = ["--flash", file, "--cut-power", `${operation}`, "--seed", `${seed}`];
      const { status, stderr } = await start(...args, image).ended;
      expect([status, stderr]).toEqual([3, expect.stringMatching(/power cut while .* 0x0800400/)]);
      const flash = readFileSync(file);
      expect(flash[SECTOR_1 + SECTOR_SIZE]).toBe(0x0f);
      sectors.push(flash.subarray(SECTOR_1, SECTOR_1 + SECTOR_SIZE));
    }
    return sectors;
  }

  test("tears the Nth word as the seed says, and nothing else", async () => {
    const image = build(
      "unlock(); for (int i = 0; i < 3; i++) program(0x08004000 + 4 * i, 0x01010101);",
    );
    const sectors = await afterCuts(image, 2, [0, 1, 3, 4, 2, 2, 7, 12]);
    const torn = sectors.map((sector) => sector.readUInt32LE(4));
    expect(sectors.slice(0, 4).map((sector) => ones(sector.subarray(4, 8)))).toEqual([
      16, 4, 5, 15,
    ]);
    expect(new Set(torn.slice(4)).size).toBe(3);
    for (const [i, sector] of sectors.entries()) {
      expect([sector.readUInt32LE(0), torn[i] & ~0x0e0e0e0e, sector.readUInt32LE(8)]).toEqual([
        0x01010101, 0x01010101, 0x0f0f0f0f,
      ]);
    }
  });

  test("tears an erase as the seed says", async () => {
    const sectors = await afterCuts(build("unlock(); erase(1);"), 1, [0, 1, 2, 3, 4, 5, 6]);
    const due = 4 * SECTOR_SIZE;
    const half = expect.toSatisfy((count) => Math.abs(count / due - 0.5) < 0.1);
    const risen = sectors.map((sector) => ones(sector.map((byte) => byte & 0xf0)));
    expect(risen).toEqual([0, due, half, due - 1, 1, half, half]);
    expect(new Set(sectors[5])).toEqual(new Set([0x0f, 0xff]));
    const fallen = sectors.map((sector) => due - ones(sector.map((byte) => byte & 0x0f)));
    expect(fallen).toEqual([0, 0, 0, 0, 0, 0, half]);
  });

  // A byte takes 87 µs to leave.
  test.each([
    ["program(0x08004000, 0);", "a"],
    ["erase(1);", "abc"],
  ])("in %s lets out only %j", async (operation, output) => {
    const image = build(
      `serial_on(); unlock(); put('a'); put('b'); put('c'); ${operation} put('d');`,
    );
    const { status, stdout } = await start("--cut-power", "1", image).ended;
    expect([status, stdout.toString()]).toEqual([3, output]);
  });

  test("never comes if there are fewer operations", async () => {
    const words = await reports("unlock(); erase(1); erase(12); report(1);", {
      flags: ["--cut-power", "2"],
    });
    expect(words).toEqual([1]);
  });
});
