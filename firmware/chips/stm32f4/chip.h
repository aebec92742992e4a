/* The drivers behind port.h on an STM32F4. Section numbers refer to ST's RM0090. */
#ifndef FIRMWARE_CHIPS_STM32F4_CHIP_H
#define FIRMWARE_CHIPS_STM32F4_CHIP_H

#include "app/port.h"
#include "chips/stm32f4/board.h"

/* clock.c */

/* Lists the chip's clocks in `facts`, and switches to the first. */
void clock_init(port_facts *facts, const chip_table *fitted);
/* Updates the clock's facts. USB must be stopped if the change restarts the PLL. */
void clock_set(port_facts *facts, uint32_t mhz);
bool clock_restarts_pll(uint32_t mhz);
bool clock_has_48_mhz(void);
/* The input clock of TIM2 and TIM5. */
uint32_t clock_timer_hz(void);

/* cycles.c */

/* Whether the cycle counter runs. Call it again after each change of clock. */
bool cycles_init(void);

/* flash.c */

/* NULL if the board's linker script sets no sectors aside. */
const flash_device *key_flash(void);

/* serial.c */

void serial_start(void);
/* Waits for the line to go idle first. */
void serial_stop(void);
int serial_poll(void);
void serial_write(const char *text, size_t size);

/* usb.c */

/* Whether the board has USB and it started. */
bool usb_start(const port_facts *facts);
void usb_stop(void);

#endif
