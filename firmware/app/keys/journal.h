/* A counter in two flash sectors that never returns a number twice, even if power fails. A power
 * cut wastes at most one number. docs/reference/layouts.md has the format. */
#ifndef FIRMWARE_APP_KEYS_JOURNAL_H
#define FIRMWARE_APP_KEYS_JOURNAL_H

#include "app/keys/flash.h"

typedef struct {
    const flash_device *flash;
    uint32_t owner; /* ties the count to one key */
} journal;

typedef enum {
    JOURNAL_OK,
    JOURNAL_EXHAUSTED,
    JOURNAL_DAMAGED, /* the count is lost. It is never guessed */
    JOURNAL_FLASH_FAILED
} journal_status;

/* Sets the count to 0. The key must not sign until this has returned true. */
bool journal_format(const journal *self);

/* How many numbers have been used. It writes nothing. */
journal_status journal_count(const journal *self, uint64_t *used);

/* Reserves the next number, if it is below `limit`. After JOURNAL_OK it is never returned again. */
journal_status journal_reserve(const journal *self, uint64_t *number, uint64_t limit);

#endif
