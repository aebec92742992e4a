#include "app/keys/flash.h"

bool flash_put(const flash_device *flash, unsigned sector, size_t word, uint32_t value) {
    return (value == FLASH_ERASED || flash->program(sector, word, value)) &&
           flash->read(sector, word) == value;
}

bool flash_clear(const flash_device *flash, unsigned sector) {
    return flash->erase(sector) && flash_extent(flash, sector) == 0;
}

size_t flash_extent(const flash_device *flash, unsigned sector) {
    size_t words = flash->sector_words;
    while (words > 0 && flash->read(sector, words - 1) == FLASH_ERASED) {
        words--;
    }
    return words;
}
