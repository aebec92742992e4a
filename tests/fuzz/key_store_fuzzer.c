/* Whatever the board's flash holds, a key that loads is whole and its count only rises.
 *
 * An input is a flag to repair the record's digest, two short journal sectors, and the key's. */
#include "../firmware/host/flash.h"
#include "app/keys/digest.h"
#include "app/keys/key_store.h"
#include "fuzz.h"

#define JOURNAL_WORDS 12
#define KEY_WORDS (2 + sizeof(key_record) / 4)

/* The journal's view of the same flash. Short sectors turn over within a few numbers. */
static flash_device short_flash;
static key_record record;

static void save_sector(uint8_t *out, unsigned sector, size_t words) {
    for (size_t i = 0; i < words; i++) {
        hbs_store32_le(out + 4 * i, sim_flash.read(sector, i));
    }
}

static void load_sector(fuzz_input *input, unsigned sector, size_t words) {
    fuzz_input bytes = fuzz_take(input, 4 * words);
    for (size_t i = 0; i < bytes.size / 4; i++) {
        sim_word_at(sector, i)->bits = hbs_load32_le(bytes.bytes + 4 * i);
    }
}

void fuzz_prepare(void) {
    sim_flash_init(SIM_MAX_SECTOR_WORDS);
    short_flash = sim_flash;
    short_flash.sector_words = JOURNAL_WORDS;
    key_record_init(&record);
    record.seed_bytes = record.public_key_bytes = 48;
    memcpy(record.algorithm, "LMS-SHA256-H5-W4", sizeof "LMS-SHA256-H5-W4");
    assert_true(key_store_save(&sim_flash, &record));
    journal count = key_journal(&short_flash, &record);
    for (uint64_t number = 0; number < 10;) {
        uint8_t repair = number % 2, first[4 * JOURNAL_WORDS], second[sizeof first];
        uint8_t key[4 * KEY_WORDS];
        save_sector(first, FIRST_JOURNAL_SECTOR, JOURNAL_WORDS);
        save_sector(second, SECOND_JOURNAL_SECTOR, JOURNAL_WORDS);
        save_sector(key, KEY_SECTOR, KEY_WORDS);
        fuzz_input pieces[] = {
            {&repair, 1}, {first, sizeof first}, {second, sizeof second}, {key, sizeof key}};
        fuzz_seed(pieces, HBS_COUNT(pieces));
        assert_int_equal(journal_reserve(&count, &number, UINT64_MAX), JOURNAL_OK);
    }
}

static void repair_digest(void) {
    key_record found;
    key_store_load(&sim_flash, &found);
    digest_of(found.digest, sizeof found.digest, &found, offsetof(key_record, digest));
    for (size_t i = 0; i < sizeof found.digest; i += 4) {
        size_t word = 1 + (offsetof(key_record, digest) + i) / 4;
        sim_word_at(KEY_SECTOR, word)->bits = hbs_load32_le(found.digest + i);
    }
}

static void count_on(void) {
    journal count = key_journal(&short_flash, &record);
    uint64_t used, number;
    if (journal_count(&count, &used) != JOURNAL_OK) {
        assert_int_equal(journal_reserve(&count, &number, UINT64_MAX), JOURNAL_DAMAGED);
        return;
    }
    for (unsigned i = 0; i < JOURNAL_WORDS; i++, used++) {
        if (journal_reserve(&count, &number, UINT64_MAX) != JOURNAL_OK) {
            return;
        }
        assert_int_equal(number, used);
    }
}

void fuzz_one(fuzz_input *input) {
    bool repair = fuzz_byte(input) % 2;
    sim_flash_init(SIM_MAX_SECTOR_WORDS);
    load_sector(input, FIRST_JOURNAL_SECTOR, JOURNAL_WORDS);
    load_sector(input, SECOND_JOURNAL_SECTOR, JOURNAL_WORDS);
    load_sector(input, KEY_SECTOR, KEY_WORDS);
    if (repair) {
        repair_digest();
    }
    key_record found;
    if (key_store_load(&sim_flash, &found) == KEY_READY) {
        assert_true(found.seed_bytes <= sizeof found.seed);
        assert_true(found.public_key_bytes <= sizeof found.public_key);
        assert_non_null(memchr(found.algorithm, 0, sizeof found.algorithm));
        uint8_t digest[sizeof found.digest];
        digest_of(digest, sizeof digest, &found, offsetof(key_record, digest));
        assert_memory_equal(digest, found.digest, sizeof digest);
    }
    count_on();
}
