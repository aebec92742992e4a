/* Waits with timeouts, which libopencm3's blocking calls lack. */
#ifndef FIRMWARE_CHIPS_STM32F4_WAIT_H
#define FIRMWARE_CHIPS_STM32F4_WAIT_H

#include "usb/timer.h"

/* Call it again after each change of clock. */
void wait_init(uint32_t timer_hz);

/* Returns whether the masked bits became `wanted` before the timeout. */
bool wait_for(const volatile uint32_t *reg, uint32_t mask, uint32_t wanted, uint32_t milliseconds);

#endif
