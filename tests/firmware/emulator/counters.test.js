import { describe, expect, test } from "vitest";
import { shortTimeout, reports } from "./harness.js";

// How far a counter moves in 4000 cycles: four NOPs, a loop of 3994, and the second read.
const advance = (counter) => `{
  uint32_t first, second, turns = 999;
  __asm__ volatile("ldr %0, [%3]; nop; nop; nop; nop; 1: subs %2, #1; bne 1b; ldr %1, [%3]"
                   : "=&r"(first), "=&r"(second), "+r"(turns) : "r"(&${counter}) : "cc");
  report(second - first);
}`;
const timersOn = "RCC_APB1ENR |= TIM2_BIT | TIM5_BIT; TIM2_CR1 = 1; TIM5_CR1 = 1;";

describe("DWT_CYCCNT", shortTimeout, () => {
  test("counts only with both TRCENA and CYCCNTENA", async () => {
    const steps = ["", "DEMCR = TRCENA;", "DWT_CTRL = 1;", "DEMCR = 0;"];
    const moved = await reports(steps.map((step) => step + advance("DWT_CYCCNT")).join(""));
    expect(moved).toEqual([0, 0, 4000, 0]);
  });

  test("can be set, and wraps at 2^32", async () => {
    const [count] = await reports(
      "counter_on(); DWT_CYCCNT = -100; delay(100); report(DWT_CYCCNT);",
    );
    expect(count).toBeGreaterThanOrEqual(300);
    expect(count).toBeLessThan(310);
  });
});

describe("the timers", shortTimeout, () => {
  test("count only while enabled", async () => {
    const moved = await reports(`
      RCC_APB1ENR |= TIM2_BIT | TIM5_BIT;
      TIM5_CR1 = 1;
      ${advance("TIM2_CNT")} ${advance("TIM5_CNT")}`);
    expect(moved).toEqual([0, 4000]);
  });

  test("take a new prescaler at an update event, not before", async () => {
    const moved = await reports(`
      ${timersOn}
      TIM2_PSC = 9; ${advance("TIM2_CNT")}
      TIM2_EGR = 1; ${advance("TIM2_CNT")}
      TIM2_PSC = 99; TIM2_CNT = -2; delay(10); ${advance("TIM2_CNT")}`);
    expect(moved).toEqual([4000, 400, 40]);
  });

  test.each([
    [1, 4000],
    [2, 2000],
    [3, 1000],
  ])("run at twice an APB1 clock divided by 2^%i", async (log2, expected) => {
    const setUp = `RCC_CFGR = APB1_BY(${log2}); USART_BRR = ${Math.round(139 / 2 ** log2)};`;
    expect(await reports(timersOn + setUp + advance("TIM2_CNT"))).toEqual([expected]);
  });

  test("wrap after ARR and set the update flag", async () => {
    const words = await reports(`
      ${timersOn}
      report(TIM2_SR); TIM2_ARR = 999; TIM2_CNT = 0; ${advance("TIM2_CNT")}
      report(TIM2_SR); TIM2_CR1 = 0; TIM2_SR = 0; report(TIM2_SR);`);
    expect(words).toEqual([0, 0, 1, 0]);
  });

  test("stand still without their bus clock", async () => {
    const [count] = await reports(`
      ${timersOn}
      delay(250); RCC_APB1ENR &= ~TIM2_BIT; delay(10000); RCC_APB1ENR |= TIM2_BIT;
      report(TIM2_CNT);`);
    expect(count).toBeGreaterThanOrEqual(1000);
    expect(count).toBeLessThan(1050);
  });

  test("return to their reset state through RCC", async () => {
    const words = await reports(`
      ${timersOn}
      TIM2_ARR = 5; RCC_APB1RSTR = TIM2_BIT; RCC_APB1RSTR = 0;
      report(TIM2_CR1); report(TIM2_CNT); report(TIM2_ARR); report(TIM5_CR1);`);
    expect(words).toEqual([0, 0, 0xffffffff, 1]);
  });
});
