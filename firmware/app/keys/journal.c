/* A sector has a header with its first number, then one word for each number. Clearing that word,
 * the mark, reserves the number. The sectors alternate, so each word is programmed once per erase.
 *
 * A number is returned only after its mark is fully programmed, and the count runs to the last
 * word that is not erased. So a torn mark is safe however it reads: it is either skipped, or
 * programmed again. */
#include "app/keys/journal.h"

#include <string.h>

#define MAGIC 0x314a534cU /* "LSJ1" */

enum {
    BASE_LOW = 2,
    BASE_HIGH = 3,
    HEADER_WORDS = 6,
    HANDED_OVER = 6, /* cleared before the other sector gets its first mark */
    FIRST_MARK = 8
};

typedef struct {
    uint32_t words[HEADER_WORDS];
} header;

typedef struct {
    unsigned sector;
    bool valid;
    uint64_t base;
    uint32_t handed_over;
} page;

typedef struct {
    page current, other;
    size_t marks;
} position;

/* The base is stored with its complement, so a torn write or erase is detected. */
static header header_for(const journal *self, uint64_t base) {
    uint32_t low = (uint32_t)base, high = (uint32_t)(base >> 32);
    return (header){{MAGIC, self->owner, low, high, ~low, ~high}};
}

static bool write_header(const journal *self, unsigned sector, uint64_t base) {
    header wanted = header_for(self, base);
    for (size_t i = 0; i < HEADER_WORDS; i++) {
        if (!flash_put(self->flash, sector, i, wanted.words[i])) {
            return false;
        }
    }
    return true;
}

static page read_page(const journal *self, unsigned sector) {
    header found;
    for (size_t i = 0; i < HEADER_WORDS; i++) {
        found.words[i] = self->flash->read(sector, i);
    }
    uint64_t base = (uint64_t)found.words[BASE_HIGH] << 32 | found.words[BASE_LOW];
    header expected = header_for(self, base);
    return (page){.sector = sector,
                  .valid = memcmp(&found, &expected, sizeof found) == 0,
                  .base = base,
                  .handed_over = self->flash->read(sector, HANDED_OVER)};
}

static bool locate(const journal *self, position *at) {
    page first = read_page(self, FIRST_JOURNAL_SECTOR);
    page second = read_page(self, SECOND_JOURNAL_SECTOR);
    bool second_is_newer = second.valid && (!first.valid || second.base > first.base);
    at->current = second_is_newer ? second : first;
    at->other = second_is_newer ? first : second;
    size_t extent = flash_extent(self->flash, at->current.sector);
    at->marks = extent > FIRST_MARK ? extent - FIRST_MARK : 0;
    /* If the newest page was handed over, its successor has been lost, and so has the count. */
    return at->current.valid && at->current.handed_over == FLASH_ERASED;
}

/* Either write of a hand-over may be torn and still read correctly. Repeat both, unless a mark in
 * the new sector proves that they finished. */
static bool finish_hand_over(const journal *self, const position *at) {
    if (!at->other.valid || (at->marks > 0 && at->other.handed_over == 0)) {
        return true;
    }
    return write_header(self, at->current.sector, at->current.base) &&
           flash_put(self->flash, at->other.sector, HANDED_OVER, 0);
}

/* Erase the sector even if it reads as blank, because a torn erase can look blank. */
static bool turn_page(const journal *self, position *at) {
    page next = {.sector = at->other.sector, .base = at->current.base + at->marks};
    if (!flash_clear(self->flash, next.sector) || !write_header(self, next.sector, next.base) ||
        !flash_put(self->flash, at->current.sector, HANDED_OVER, 0)) {
        return false;
    }
    *at = (position){.current = next};
    return true;
}

bool journal_format(const journal *self) {
    return flash_clear(self->flash, SECOND_JOURNAL_SECTOR) &&
           flash_clear(self->flash, FIRST_JOURNAL_SECTOR) &&
           write_header(self, FIRST_JOURNAL_SECTOR, 0);
}

journal_status journal_count(const journal *self, uint64_t *used) {
    position at;
    if (!locate(self, &at)) {
        return JOURNAL_DAMAGED;
    }
    *used = at.current.base + at.marks;
    return JOURNAL_OK;
}

journal_status journal_reserve(const journal *self, uint64_t *number, uint64_t limit) {
    position at;
    if (!locate(self, &at)) {
        return JOURNAL_DAMAGED;
    }
    if (at.current.base >= limit || at.marks >= limit - at.current.base) {
        return JOURNAL_EXHAUSTED;
    }
    bool full = FIRST_MARK + at.marks == self->flash->sector_words;
    if (!finish_hand_over(self, &at) || (full && !turn_page(self, &at)) ||
        !flash_put(self->flash, at.current.sector, FIRST_MARK + at.marks, 0)) {
        return JOURNAL_FLASH_FAILED;
    }
    *number = at.current.base + at.marks;
    return JOURNAL_OK;
}
