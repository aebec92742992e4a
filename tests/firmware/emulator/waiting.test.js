// Waiting loops are skipped, which must change neither a cycle count nor a result.
import { describe, expect, test } from "vitest";
import { shortTimeout, reports } from "./harness.js";

/** Runs the code until TIM5 has counted that far. r0 points into RAM, at zeros, and r1 is 8. */
const until = (ticks, code) => `{
  uint32_t cycles;
  for (int i = -8; i < 16; i++) REG(0x20000100 + 4 * i) = 0;
  TIM5_EGR = 1;
  __asm__ volatile(
    "mov r0, #0x20000000; add r0, #0x100; mov r1, #8; ldr r9, [%2]; .balign 16;"
    "1: ${code}; mov r3, #0; ldr r3, [%1]; cmp r3, %3; blo 1b; ldr %0, [%2]; sub %0, r9"
    : "=&r"(cycles) : "r"(&TIM5_CNT), "r"(&DWT_CYCCNT), "r"(${ticks})
    : "r0", "r1", "r2", "r3", "r4", "r9", "cc", "memory");
  report(cycles); drain();
}`;
const setUp = "counter_on(); ticks_on(); CPACR = 0xF << 20;";

describe("a waiting loop", shortTimeout, () => {
  test("is skipped: 7 billion cycles would take minutes to run", async () => {
    const [ticks] = await reports(`
      ticks_on(); TIM5_PSC = 65535; TIM5_EGR = 1;
      for (int i = 0; i < 50; i++) {
        uint32_t start = TIM5_CNT;
        while (TIM5_CNT - start < 2200) {}
        put(0); put(0); put(0); put(0);
      }
      report(TIM5_CNT);`).then((words) => words.slice(-1));
    expect(ticks).toBe(50 * 2200);
  });

  // Counting its turns in r4 keeps the second loop from being skipped.
  test.each([
    ["no wait states", "0"],
    ["wait states", "5 | PRFTEN"],
    ["wait states and caches", "5 | PRFTEN | ICEN | DCEN"],
  ])("ends at the same cycle as if it were run, with %s", async (_, settings) => {
    const pairs = [1, 2, 7].flatMap((ticks) =>
      [0, 1].map(
        (step) => `FLASH_ACR = ICRST | DCRST; FLASH_ACR = ${settings};
          __asm__(".balign 16"); ${until(ticks, `push {r1, r2}; pop {r1, r2}; add.w r4, #${step}`)}`,
      ),
    );
    const cycles = await reports(setUp + pairs.join(""));
    expect(cycles[4]).toBeGreaterThan(7 * 16000 - 100);
    expect([cycles[0], cycles[2], cycles[4]]).toEqual([cycles[1], cycles[3], cycles[5]]);
  });

  // Each leaves the core registers as they were, and adds one to the word at that offset from r0.
  const counters = [
    [4, "ldr r3, [r0, #4]; add r3, #1; str r3, [r0, #4]"],
    [-8, "ldr r3, [r0, #-8]; add r3, #1; str r3, [r0, #-8]"],
    [8, "ldrh r3, [r0, r1]; add r3, #1; strh r3, [r0, r1]"],
    [32, "ldr r3, [r0, #32]; add r3, #1; str r3, [r0, r1, lsl #2]"],
    [16, "ldr r3, [r0, #16]; add r3, #1; str r3, [r0, #16]!; sub r0, #16"],
    [0, "ldr r3, [r0]; add r3, #1; str r3, [r0], #16; sub r0, #16"],
    [-12, "ldr r3, [r0, #-12]; add r3, #1; strd r1, r3, [r0, #-16]"],
    [0, "ldr r3, [r0]; add r3, #1; strd r3, r1, [r0], #-16; add r0, #16"],
    [4, "ldr r3, [r0, #4]; add r3, #1; stm r0, {r1, r3}"],
    [-4, "ldr r3, [r0, #-4]; add r3, #1; stmdb r0, {r1, r3}"],
    [-4, "mov r2, sp; mov sp, r0; ldr r3, [r0, #-4]; add r3, #1; push {r1, r3}; mov sp, r2"],
    [-4, "mov r2, sp; mov sp, r0; ldr r3, [r0, #-4]; add r3, #1; str r3, [sp, #-4]!; mov sp, r2"],
    [4, "ldrex r3, [r0, #4]; add r3, #1; strex r2, r3, [r0, #4]"],
    [4, "ldr r3, [r0, #4]; add r3, #1; vmov s0, r3; vstr s0, [r0, #4]"],
  ];

  test("is run if it counts in RAM, however it addresses that", async () => {
    const words = await reports(
      setUp +
        counters.map(([at, code]) => `${until(2, code)} report(REG(0x20000100 + ${at}));`).join(""),
    );
    const skipped = counters.filter((_, i) => words[2 * i] / words[2 * i + 1] > 30);
    expect([words.length, skipped]).toEqual([2 * counters.length, []]);
  });

  test("is run if it drives a pin", async () => {
    const levels = await reports(`
      ${setUp} RCC_AHB1ENR |= 1 << 3;
      __asm__ volatile(
        "1: mov r3, #0; ldr r3, [%1]; add r3, #1; mov r2, r3; mov r3, #0; str r2, [%1]; mov r2, #0;"
        "ldr r3, [%0]; cmp r3, #2; blo 1b"
        : : "r"(&TIM5_CNT), "r"(&GPIOD_ODR) : "r2", "r3", "cc");
      report(GPIOD_ODR);`);
    expect(levels[0]).toBeGreaterThan((2 * 16000) / 20);
  });
});
