#include "app/keys/key_store.h"
#include "host/flash.h"

#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define SEED_BYTES 16
#define OLD 0x11
#define NEW 0x22
#define OLD_SIGNATURES 5

static key_record loaded;
static sim_state start;

static bool save(uint8_t fill) {
    key_record record;
    key_record_init(&record);
    memcpy(record.algorithm, "name", sizeof "name");
    record.seed_bytes = record.public_key_bytes = SEED_BYTES;
    memset(record.seed, fill, SEED_BYTES);
    memset(record.public_key, fill + 1, SEED_BYTES);
    return key_store_save(&sim_flash, &record);
}

static bool save_new(void) {
    return save(NEW);
}

static bool erase(void) {
    return key_store_erase(&sim_flash);
}

static key_state load(void) {
    return key_store_load(&sim_flash, &loaded);
}

static uint64_t take(void) {
    uint64_t number;
    journal index = key_journal(&sim_flash, &loaded);
    assert_int_equal(journal_reserve(&index, &number, UINT64_MAX), JOURNAL_OK);
    return number;
}

static int with_old_key(void **state) {
    (void)state;
    sim_flash_init(SIM_MAX_SECTOR_WORDS);
    assert_true(save(OLD));
    assert_int_equal(load(), KEY_READY);
    for (unsigned i = 0; i < OLD_SIGNATURES; i++) {
        take();
    }
    return 0;
}

static bool is_cut(bool (*action)(void), unsigned operation, sim_tear tear) {
    sim_copy(&sim, &start);
    sim.cut_at = sim.operations + operation;
    sim.tear = tear;
    if (setjmp(sim_power_cut) == 0) {
        assert_true(action());
        return false;
    }
    return true;
}

/* Calls `check` after every cut of `action`, and returns the number of its operations. */
static unsigned cut_everywhere(bool (*action)(void), void (*check)(key_state)) {
    sim_copy(&start, &sim);
    for (unsigned operation = 1;; operation++) {
        for (unsigned way = 0; way < ERASE_TEARS * WEAK_READINGS; way++) {
            if (!is_cut(action, operation, (sim_tear)(way / WEAK_READINGS))) {
                return operation - 1;
            }
            sim.reading = (sim_reading)(way % WEAK_READINGS);
            check(load());
        }
    }
}

static void check_new_key_or_none(key_state found) {
    if (found == KEY_NONE) {
        assert_true(save_new());
        found = load();
    }
    /* A key that has shown itself stays, however weak cells read later. */
    for (unsigned boot = 0; boot < WEAK_READINGS; boot++) {
        assert_int_equal(found, KEY_READY);
        assert_int_equal(loaded.seed[0], NEW);
        assert_int_equal(take(), boot);
        sim.reading = (sim_reading)boot;
        found = load();
    }
}

static void a_cut_save_leaves_no_key_or_the_whole_key(void **state) {
    (void)state;
    assert_true(erase());
    /* Three erases, the header's four words, the record's 21, the magic and the seal. */
    assert_int_equal(cut_everywhere(save_new, check_new_key_or_none), 3 + 4 + 21 + 2);
}

static void check_old_key_never_restarts(key_state found) {
    if (found == KEY_READY) {
        assert_int_equal(take(), loaded.seed[0] == OLD ? OLD_SIGNATURES : 0);
    }
    for (size_t word = 0; found == KEY_NONE && word < sim_flash.sector_words; word++) {
        assert_int_not_equal(sim_word_at(KEY_SECTOR, word)->bits, OLD * 0x01010101U);
    }
    assert_true(erase());
    check_new_key_or_none(load());
}

static void a_cut_erase_never_hides_the_seed_or_restarts_its_count(void **state) {
    assert_true(cut_everywhere(erase, check_old_key_never_restarts) > SEED_BYTES / 4);
    with_old_key(state);
    assert_true(cut_everywhere(save_new, check_old_key_never_restarts) > 30);
}

static void a_changed_record_is_neither_used_nor_taken_for_blank(void **state) {
    (void)state;
    for (size_t word = 0; word <= sizeof loaded / 4; word++) {
        sim_word_at(KEY_SECTOR, word)->bits ^= 1U << word % 32;
        assert_int_equal(load(), word == 1 ? KEY_NEWER : KEY_DAMAGED);
        sim_word_at(KEY_SECTOR, word)->bits ^= 1U << word % 32;
    }
    assert_int_equal(load(), KEY_READY);
}

static void worn_flash_fails_a_save_and_an_erase(void **state) {
    (void)state;
    sim.worn_out = true;
    assert_false(erase());
    sim_flash_init(SIM_MAX_SECTOR_WORDS);
    sim.worn_out = true;
    assert_false(save_new());
    assert_int_equal(load(), KEY_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_cut_save_leaves_no_key_or_the_whole_key, with_old_key),
        cmocka_unit_test_setup(a_cut_erase_never_hides_the_seed_or_restarts_its_count,
                               with_old_key),
        cmocka_unit_test_setup(a_changed_record_is_neither_used_nor_taken_for_blank, with_old_key),
        cmocka_unit_test_setup(worn_flash_fails_a_save_and_an_erase, with_old_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
