import { describe, expect, test } from "vitest";
import { build, expectFault, shortTimeout, reports, start, toWords } from "./harness.js";

const [POWER_ON, PIN, SOFTWARE] = [0x0e000000, 0x04000000, 0x14000000];
const request = "AIRCR = 0x05FA0004; for (;;) {}";
const firstTime = "if (!(RCC_CSR & 1 << 28))";

describe("a system reset", shortTimeout, () => {
  test("keeps RAM and the cycle counter, and resets the peripherals", async () => {
    const words = await reports(`
      report(RCC_CSR);
      ${firstTime} {
        REG(0x20000000) = 7; counter_on(); unlock(); FLASH_ACR = 3; ticks_on(); drain();
        pll_on(8, 192, 8, 4); RCC_CFGR = SW_PLL; ${request}
      }
      report(REG(0x20000000)); report(DWT_CYCCNT > 32000);
      report(FLASH_CR); report(FLASH_ACR); report(RCC_CR); report(RCC_APB1ENR);`);
    expect(words).toEqual([POWER_ON, POWER_ON | SOFTWARE, 7, 1, 0x80000000, 0, 0x83, 1 << 17]);
  });

  test("needs the key", async () => {
    expect(await reports("AIRCR = 4; report(RCC_CSR);")).toEqual([POWER_ON]);
  });

  test("loses the bytes that had not left", async () => {
    const image = build(
      `serial_on(); ${firstTime} { put('a'); put('b'); put('c'); ${request} } put('d');`,
    );
    expect((await start(image).ended).stdout.toString()).toBe("ad");
  });

  test("turns the FPU off again", () =>
    expectFault(`${firstTime} CPACR = 0xF << 20; __asm__("vmov s0, r0"); ${request}`, "FPU off"));

  test("works from inside an IT block", async () => {
    const words = await reports(`
      ${firstTime} __asm__ volatile("cmp r0, r0; ittt eq; streq %0, [%1]; moveq r0, r0; moveq r0, r0; b ."
                                    : : "r"(0x05FA0004), "r"(&AIRCR) : "cc");
      report(RCC_CSR);`);
    expect(words).toEqual([POWER_ON | SOFTWARE]);
  });

  test.each([
    ["waits for input", "get();"],
    ["waits with a timeout", "ticks_on(); while (!(USART_SR & RXNE) && TIM5_CNT < 1000000) {}"],
    ["computes", "for (;;) delay(1000);"],
    ["has halted", '__asm__("wfi");'],
  ])("comes with each SIGUSR1 while the firmware %s", async (_, statements) => {
    const board = start(build(`serial_on(); report(RCC_CSR); RCC_CSR = 1 << 24; ${statements}`));
    for (const length of [4, 8]) {
      await board.output(length);
      board.child.kill("SIGUSR1");
    }
    expect(toWords(await board.output(12))).toEqual([POWER_ON, PIN, PIN]);
  });
});
