/* Output on USART2 (TX on PA2), at 115200 8N1 from the clock that a reset leaves. */
#ifndef FIRMWARE_BOOTLOADER_CONSOLE_H
#define FIRMWARE_BOOTLOADER_CONSOLE_H

#include <stdint.h>

void console_start(void);
void console_text(const char *text);
void console_number(const char *before, uint32_t number, const char *after);

/* Lets the line fall silent, and leaves the port and its pins as after a reset. */
void console_stop(void);

#endif
