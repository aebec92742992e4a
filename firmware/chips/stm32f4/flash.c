/* The key store's three sectors (section 3.6). Code runs from the same bank, so the CPU stalls
 * during each operation unless its loop is in the cache. */
#include "chips/stm32f4/chip.h"
#include "chips/stm32f4/wait.h"

#include <libopencm3/stm32/flash.h>

/* From sector 5 on, all have this size. */
#define SECTOR_BYTES 0x20000U
#define FIRST_LARGE_SECTOR 5
#define FIRST_LARGE_ADDRESS 0x08020000U

/* Twice the data sheet's longest erase. */
#define BUSY_MILLISECONDS 4000

/* Programs 32 bits at a time, which needs a supply of 2.7 V or more. */
#define BY_WORDS (FLASH_CR_PROGRAM_X32 << FLASH_CR_PROGRAM_SHIFT)

#define ERRORS                                                                                     \
    (FLASH_SR_OPERR | FLASH_SR_WRPERR | FLASH_SR_PGAERR | FLASH_SR_PGPERR | FLASH_SR_PGSERR)

#define LOCKED (1U << 31)

extern volatile uint32_t keys_start[], keys_end[];

static volatile uint32_t *word_at(unsigned sector, size_t word) {
    return keys_start + sector * (SECTOR_BYTES / sizeof(uint32_t)) + word;
}

static bool await_idle(void) {
    __asm__ __volatile__("dsb" ::: "memory"); /* the write that sets BSY may still be buffered */
    return wait_for(&FLASH_SR, FLASH_SR_BSY, 0, BUSY_MILLISECONDS);
}

static bool begin(uint32_t operation) {
    if (!await_idle()) {
        return false;
    }
    if (FLASH_CR & LOCKED) {
        FLASH_KEYR = FLASH_KEYR_KEY1;
        FLASH_KEYR = FLASH_KEYR_KEY2;
    }
    FLASH_SR = ERRORS;
    FLASH_CR = BY_WORDS | operation;
    return FLASH_CR == (BY_WORDS | operation);
}

/* What is read back must come from the cells, and not from the data cache (section 3.5.2). */
static void drop_cached_data(void) {
    uint32_t settings = FLASH_ACR, uncached = settings & ~(uint32_t)FLASH_ACR_DCEN;
    FLASH_ACR = uncached;
    FLASH_ACR = uncached | FLASH_ACR_DCRST;
    FLASH_ACR = uncached;
    FLASH_ACR = settings;
}

static bool finish(void) {
    if (!await_idle()) {
        return false; /* a write to FLASH_CR would now stall the bus */
    }
    bool succeeded = (FLASH_SR & ERRORS) == 0;
    FLASH_CR = LOCKED;
    drop_cached_data();
    return succeeded;
}

static uint32_t read_word(unsigned sector, size_t word) {
    return *word_at(sector, word);
}

static bool program_word(unsigned sector, size_t word, uint32_t value) {
    if (!begin(FLASH_CR_PG)) {
        return false;
    }
    *word_at(sector, word) = value;
    return finish();
}

static bool erase_sector(unsigned sector) {
    uint32_t offset = (uintptr_t)word_at(sector, 0) - FIRST_LARGE_ADDRESS;
    uint32_t number = FIRST_LARGE_SECTOR + offset / SECTOR_BYTES;
    if (!begin(FLASH_CR_SER | number << FLASH_CR_SNB_SHIFT)) {
        return false;
    }
    FLASH_CR |= FLASH_CR_STRT;
    return finish();
}

const flash_device *key_flash(void) {
    static const flash_device device = {SECTOR_BYTES / sizeof(uint32_t), read_word, program_word,
                                        erase_sector};
    return (uintptr_t)keys_end > (uintptr_t)keys_start ? &device : NULL;
}
