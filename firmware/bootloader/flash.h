/* Erases and programs the sectors before the application. It needs a supply of 2.7 V or more, and
 * the flash caches off, as they are after a reset. */
#ifndef FIRMWARE_BOOTLOADER_FLASH_H
#define FIRMWARE_BOOTLOADER_FLASH_H

#include "hbs_boot.h"

void sector_erase(const uint8_t *start);

/* Programs whole words in order. Returns whether they read back correctly. */
bool sector_program(const uint8_t *address, hbs_bytes words);

/* From `start` to the end of this chip's flash. */
hbs_bytes flash_from(const uint8_t *start);

#endif
