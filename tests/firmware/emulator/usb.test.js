import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { build, expectFault, shortTimeout, reports, start } from "./harness.js";

const clocks = {
  stm32f4discovery: "pll_on(8, 192, 8, 4);",
  "blackpill-f411": "pll_on(25, 192, 8, 4);",
  "nucleo-f446re":
    "RCC_CR |= HSEBYP | HSEON; RCC_PLLCFGR = 0x24433008; RCC_CR |= PLLON; delay(20000);",
};
const clock = clocks.stm32f4discovery;
const connect = (gccfg) => `OTG_GCCFG = PWRDWN | ${gccfg}; OTG_DCTL = 0;`;
const connected = `${clock} usb_on(); ${connect("VBUSBSEN")}`;
const override = "OTG_GOTGCTL |= 0xC0;";

describe("USB", shortTimeout, () => {
  test("starts and polls under libopencm3's driver", async () => {
    const tree =
      process.env.OPENCM3_DIR ??
      fileURLToPath(new URL("../../../build/libopencm3", import.meta.url));
    const image = build(
      `extern const char stm32f107_usb_driver[];
       extern void *usbd_init(const void *, void *, void *, void *, int, void *, int);
       extern void usbd_poll(void *);
       for (uint32_t at = 0x20000000; at < 0x20001000; at += 4) REG(at) = 0;
       char buffer[64];
       serial_on(); ${clock} usb_on();
       void *device = usbd_init(stm32f107_usb_driver, 0, 0, 0, 0, buffer, sizeof buffer);
       put(OTG_DCTL);
       while (!(USART_SR & RXNE)) usbd_poll(device);
       put(USART_DR);`,
      [
        "-Wl,--defsym=clears_globals=1",
        `${tree}/lib/libopencm3_stm32f4.a`,
        "-lc",
        "-Wl,--gc-sections",
      ],
    );
    const board = start(image);
    await board.output(1);
    board.child.stdin.write("k");
    expect((await board.ended).stdout.toString()).toBe("\0k");
  });

  test.each([
    ["stm32f4discovery", connect("VBUSBSEN")],
    ["stm32f4discovery", connect("NOVBUSSENS")],
    ["blackpill-f411", `${connect("VBUSBSEN")} OTG_GCCFG = PWRDWN | NOVBUSSENS;`],
    ["nucleo-f446re", `${connect("0")} ${override}`],
  ])("connects on the %s, and no event comes (%#)", async (name, statements) => {
    const words = await reports(
      `${clocks[name]} usb_on(); OTG_GRSTCTL = 1; report(OTG_GRSTCTL);
       ${statements} report(OTG_GINTSTS & 0x3C10);`,
      { flags: ["--board", name] },
    );
    expect(words).toEqual([0x80000000, 0]);
  });

  test.each([
    ["stm32f4discovery", connect("0"), "set NOVBUSSENS"],
    ["stm32f4discovery", `GPIOA_MODER |= 2 << 18; ${connect("VBUSBSEN")}`, "set NOVBUSSENS"],
    ["blackpill-f411", connect("VBUSBSEN"), "set NOVBUSSENS"],
    ["blackpill-f411", connect("VBUSBSEN | NOVBUSSENS"), "set NOVBUSSENS"],
    ["nucleo-f446re", connect("0"), "clear VBDEN"],
    ["nucleo-f446re", `${connect("VBDEN")} ${override}`, "clear VBDEN"],
  ])("would never see VBUS on the %s (%#)", (name, statements, advice) =>
    expectFault(`${clocks[name]} usb_on(); ${statements} OTG_GINTSTS;`, advice, ["--board", name]),
  );

  test.each([
    ["while its clock is off", "OTG_GRSTCTL;"],
    ["soft reset needs", "usb_on(); OTG_GRSTCTL = 1;"],
    ["its clock is 48.25 MHz", `pll_on(8, 193, 8, 4); usb_on(); ${connect("VBUSBSEN")}`],
    ["comes from HSI", `RCC_CR |= PLLON; delay(2000); usb_on(); ${connect("VBUSBSEN")}`],
    ["PA12 is not", `${clock} usb_on(); GPIOA_AFRH = 0xA000; ${connect("VBUSBSEN")}`],
    ["its clock is 0 MHz", `${connected} RCC_CR &= ~PLLON;`],
    ["at least 14.2 MHz", `${connected} RCC_CFGR = 8 << 4;`],
    ["turned off while it is connected", `${connected} RCC_AHB2ENR = 0;`],
    ["not full speed", `${connected} OTG_DCFG = 0; OTG_GINTSTS;`],
    ["no host has configured", `${connected} REG(0x50002000) = 0;`],
    ["reserved or not modelled", `${connected} REG(0x50000980);`],
  ])("faults with “%s”", (cause, statements) => expectFault(statements, cause));
});
