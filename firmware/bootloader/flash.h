/* Writing the sectors before the application. It needs a supply of 2.7 V or more, and the flash's
 * caches off, as a reset leaves them. */
#ifndef FIRMWARE_BOOTLOADER_FLASH_H
#define FIRMWARE_BOOTLOADER_FLASH_H

#include "hbs_boot.h"

void sector_erase(const uint8_t *start);

/* Programs whole words in order, and says whether they read back. */
bool sector_program(const uint8_t *address, hbs_bytes words);

/* From `start` to the end of this chip's flash. */
hbs_bytes flash_from(const uint8_t *start);

#endif
