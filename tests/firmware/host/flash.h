/* NOR flash that loses power on request, and keeps the damage. */
#ifndef TESTS_FIRMWARE_HOST_FLASH_H
#define TESTS_FIRMWARE_HOST_FLASH_H

#include "app/keys/flash.h"

#include <setjmp.h>

#define SIM_MAX_SECTOR_WORDS 640

/* What a cut does to the cells that its operation was to change. */
typedef enum {
    TEAR_WEAK,    /* they all read either way from now on */
    TEAR_NOTHING, /* it had not begun */
    TEAR_DONE,    /* it had just ended */
    TEAR_SOME,    /* some have changed */
    TEAR_MIXED,   /* some have changed, and some are weak */
    PROGRAM_TEARS,
    TEAR_ZEROING = PROGRAM_TEARS, /* an erase first programs every word, and got some way */
    TEAR_NOISE,                   /* any cell of the sector is anything */
    TEAR_TAIL,                    /* all but the first words are erased */
    ERASE_TEARS
} sim_tear;

/* How weak cells read until the next cut. */
typedef enum {
    WEAK_READS_ERASED,
    WEAK_READS_PROGRAMMED,
    WEAK_READS_RANDOMLY,
    WEAK_READINGS
} sim_reading;

typedef struct {
    uint32_t bits, weak;
} sim_word;

typedef struct {
    sim_reading reading;
    unsigned operations; /* programs and erases so far */
    unsigned cut_at;     /* the count at which power fails, or 0 */
    sim_tear tear;
    bool cut_an_erase;
    bool worn_out; /* operations report success and do nothing */
    unsigned erases[KEY_STORE_SECTORS];
    sim_word words[KEY_STORE_SECTORS * SIM_MAX_SECTOR_WORDS];
} sim_state;

extern sim_state sim;
extern flash_device sim_flash;

/* Where a cut lands. */
extern jmp_buf sim_power_cut;

/* Blank flash. */
void sim_flash_init(size_t sector_words);

sim_word *sim_word_at(unsigned sector, size_t word);

/* Copies only the words in use. */
void sim_copy(sim_state *to, const sim_state *from);

/* The same sequence in every run. */
uint32_t sim_random(void);

#endif
