/* The key store's model of NOR flash. Programming only clears bits, and may be repeated on a word.
 * Power can fail during any program or erase. The affected cells are then undefined, and may read
 * differently each time until they are programmed to 0 or fully erased. */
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
    /* These block until the operation ends, and return whether the controller reported success. */
    bool (*program)(unsigned sector, size_t word, uint32_t value);
    bool (*erase)(unsigned sector);
} flash_device;

/* These also read the result back. */
bool flash_put(const flash_device *flash, unsigned sector, size_t word, uint32_t value);
bool flash_clear(const flash_device *flash, unsigned sector);

/* The number of words up to and including the last one that is not erased. */
size_t flash_extent(const flash_device *flash, unsigned sector);

#endif
