import { describe, expect, test } from "vitest";
import { boards } from "../support/boards.js";
import { expectFault, shortTimeout, reports } from "./harness.js";

const [discovery, f411, f446, blackPill] = [
  "stm32f4discovery",
  "nucleo-f411re",
  "nucleo-f446re",
  "blackpill-f411",
].map((name) => ["--board", name]);
const bypass = "RCC_CR |= HSEBYP; RCC_APB1ENR |= PWR_BIT;";
const scale1 = `${bypass} PWR_CR = 3 << 14;`;
const overDrive = "PWR_CR |= 1 << 16; PWR_CR |= 1 << 17;";
const switchOver = (waits, log2) =>
  `FLASH_ACR = ${waits}; RCC_CFGR = APB1_BY(${log2}) | APB2_BY(1) | SW_PLL;`;
const pll = (n, m = 8) =>
  `RCC_CR |= HSEON; RCC_PLLCFGR = 2U << 28 | 8 << 24 | 1 << 22 | ${n} << 6 | ${m};
   RCC_CR |= PLLON; while (!(RCC_CR & PLLRDY)) {}`;

describe("each board", shortTimeout, () => {
  test.each(boards)("$name has the flash that the table gives it", async ({ name, flashKb }) => {
    const words = await reports("report(REG16(0x1FFF7A22));", { flags: ["--board", name] });
    expect(words).toEqual([flashKb]);
  });

  test.each([
    [discovery, 0x413, 1024, 0x1200, [1, 0]],
    [f411, 0x431, 512, 0x1200, [0, 1]],
    [f446, 0x421, 512, 0x2000, [0, 1]],
    [blackPill, 0x431, 512, 0x1200, [1, 0]],
  ])("%j has its chip, and an HSE that needs HSEBYP or not", async (flags, id, kb, usb, starts) => {
    const words = await reports(
      `report(REG(0xE0042000) & 0xFFF); report(REG16(0x1FFF7A22));
       RCC_AHB2ENR = OTG_BIT; report(OTG_CID);
       RCC_CR = HSEON; delay(10000); RCC_CR |= HSEBYP; report((RCC_CR & HSERDY) != 0);
       RCC_CR = 0; RCC_CR = HSEBYP; RCC_CR |= HSEON; delay(10000); report((RCC_CR & HSERDY) != 0);`,
      { flags },
    );
    expect(words).toEqual([id, kb, usb, ...starts]);
  });

  // The report proves the frequency, or the baud rate would be a fault.
  test.each([
    [f411, 100, `${scale1} ${pll(200)} ${switchOver(3, 1)} USART_BRR = 434;`],
    [f411, 64, `${bypass} ${pll(128)} ${switchOver(1, 1)} USART_BRR = 278;`],
    [blackPill, 84, `${pll(168, 25)} ${switchOver(2, 1)} USART_BRR = 365;`],
    [f446, 168, `${bypass} ${pll(336)} ${switchOver(5, 2)} USART_BRR = 365;`],
    [f446, 180, `${bypass} ${pll(360)} ${overDrive} ${switchOver(5, 2)} USART_BRR = 391;`],
  ])("%j runs at %i MHz", async (flags, _, setUp) => {
    expect(await reports(`${setUp} report(RCC_CFGR >> 2 & 3);`, { flags })).toEqual([2]);
  });

  test("the F411's voltage scale is ready only once the PLL is on", async () => {
    const words = await reports(`${scale1} report(PWR_CSR); ${pll(200)} report(PWR_CSR);`, {
      flags: f411,
    });
    expect(words).toEqual([0, 1 << 14]);
  });

  test.each([
    [f411, "the STM32F411 has no RNG", "RNG_CR;"],
    [f446, "the STM32F446 has no RNG", "RNG_CR;"],
    [f411, "the STM32F411 has no GPIOF", "REG(0x40021400);"],
    [f411, "unmapped memory", "REG(0x10000000);"],
    [f446, "unmapped memory", "REG(0x08080000);"],
    [blackPill, "VCO input is 3.125 MHz", pll(192)],
    [f411, "SYSCLK is 101 MHz", `${scale1} ${pll(202)} ${switchOver(3, 2)}`],
    [f411, "above its limit of 84 MHz", `${bypass} ${pll(192)} ${switchOver(3, 1)}`],
    [f411, "65 MHz needs 2 flash wait states", `${bypass} ${pll(130)} ${switchOver(1, 1)}`],
    [f411, "APB1 is 52 MHz", `${bypass} ${pll(104)} ${switchOver(1, 0)}`],
    [f411, "scale changed while the PLL is on", `${bypass} ${pll(192)} ${scale1}`],
    [f446, "above its limit of 168 MHz", `${bypass} ${pll(360)} ${switchOver(5, 3)}`],
    [f446, "over-drive changed", `${bypass} ${pll(336)} ${switchOver(5, 2)} ${overDrive}`],
    [f446, "PLLR must be", `${bypass} pll_on(8, 336, 2, 7);`],
    [f446, "default timer and 48 MHz clocks", "REG(0x40023894) = 1 << 27;"],
    [discovery, "reserved or not modelled", "REG(0x4002388C);"],
  ])("%j faults with “%s”", (flags, cause, statements) => expectFault(statements, cause, flags));
});
