#include "bootloader/flash.h"

#include "bootloader/layout.h"
#include "util/bytes.h"

#include <libopencm3/stm32/desig.h>
#include <libopencm3/stm32/flash.h>

/* The size of sectors 0 to 3. Sector 4 follows them. */
#define SMALL_SECTOR_BYTES 0x4000

static size_t offset_of(const uint8_t *address) {
    return (uintptr_t)address - (uintptr_t)bootloader_start;
}

/* Clear the error flags: one left by an earlier failure would block this operation. */
static void unlock(void) {
    flash_unlock();
    FLASH_SR = FLASH_SR;
}

void sector_erase(const uint8_t *start) {
    unlock();
    flash_erase_sector((uint8_t)(offset_of(start) / SMALL_SECTOR_BYTES), FLASH_CR_PROGRAM_X32);
    flash_lock();
}

bool sector_program(const uint8_t *address, hbs_bytes words) {
    bool reads_back = true;
    unlock();
    for (size_t at = 0; reads_back && at < words.size; at += 4) {
        uintptr_t cell = (uintptr_t)address + at;
        uint32_t word = hbs_load32_le(words.bytes + at);
        flash_program_word(cell, word);
        reads_back = MMIO32(cell) == word;
    }
    flash_lock();
    return reads_back;
}

hbs_bytes flash_from(const uint8_t *start) {
    size_t size = (size_t)desig_get_flash_size() * 1024;
    return (hbs_bytes){start, size > offset_of(start) ? size - offset_of(start) : 0};
}
