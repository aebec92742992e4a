/* A counter in two flash sectors that never gives a number twice, whenever power fails. A cut costs
 * at most the number that was being taken. docs/reference/layouts.md has the format. */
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

/* Starts at 0. The owner must not be in use until this has returned true. */
bool journal_format(const journal *self);

/* How many numbers are gone. It writes nothing. */
journal_status journal_count(const journal *self, uint64_t *used);

/* Takes the next number, if that is below `limit`. With JOURNAL_OK, it is gone for good. */
journal_status journal_reserve(const journal *self, uint64_t *number, uint64_t limit);

#endif
