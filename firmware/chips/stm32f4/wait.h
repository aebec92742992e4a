/* Every wait for hardware has a limit. libopencm3's blocking calls have none. */
#ifndef FIRMWARE_CHIPS_STM32F4_WAIT_H
#define FIRMWARE_CHIPS_STM32F4_WAIT_H

#include <stdbool.h>
#include <stdint.h>

/* Call it again after each change of clock. */
void wait_init(uint32_t timer_hz);

uint32_t wait_now(void);
bool wait_is_over(uint32_t since, uint32_t milliseconds);
void wait_milliseconds(uint32_t milliseconds);

/* Whether the masked bits took that value in time. */
bool wait_for(const volatile uint32_t *reg, uint32_t mask, uint32_t wanted, uint32_t milliseconds);

#endif
