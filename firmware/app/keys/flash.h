/* NOR flash, as the key store needs it. Programming only clears bits, and may be repeated on a
 * word. Power can fail within any program or erase: the cells in question then hold anything, and
 * may read differently each time until they are programmed to 0 or erased in full. */
#ifndef FIRMWARE_APP_KEYS_FLASH_H
#define FIRMWARE_APP_KEYS_FLASH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FLASH_ERASED UINT32_MAX

enum {
    KEY_SECTOR,
    FIRST_JOURNAL_SECTOR,
    SECOND_JOURNAL_SECTOR,
    KEY_STORE_SECTORS
};

typedef struct {
    size_t sector_words;
    uint32_t (*read)(unsigned sector, size_t word);
    /* These return once the operation is over, and say whether the controller saw it succeed. */
    bool (*program)(unsigned sector, size_t word, uint32_t value);
    bool (*erase)(unsigned sector);
} flash_device;

/* These also read the result back. */
bool flash_put(const flash_device *flash, unsigned sector, size_t word, uint32_t value);
bool flash_clear(const flash_device *flash, unsigned sector);

/* The number of words up to and with the last one that is not erased. */
size_t flash_extent(const flash_device *flash, unsigned sector);

#endif
