/* The timer that the USB code needs from the chip. */
#ifndef FIRMWARE_USB_TIMER_H
#define FIRMWARE_USB_TIMER_H

#include <stdbool.h>
#include <stdint.h>

uint32_t wait_now(void);
bool wait_is_over(uint32_t since, uint32_t milliseconds);
void wait_milliseconds(uint32_t milliseconds);

#endif
