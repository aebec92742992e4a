/* Output on USART2 (TX on PA2) at 115200 8N1, using the reset clock. */
#ifndef FIRMWARE_BOOTLOADER_CONSOLE_H
#define FIRMWARE_BOOTLOADER_CONSOLE_H

#include <stdint.h>

void console_start(void);
void console_text(const char *text);
void console_number(const char *before, uint32_t number, const char *after);

/* Waits for the last byte to be sent, then resets the USART and its pins. */
void console_stop(void);

#endif
