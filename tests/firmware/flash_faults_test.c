/* One operation of the flash fails, and the power stays on. */
#include "app/keys/key_store.h"
#include "host/flash.h"

#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* Either the controller reports a failure though the cells changed, or the other way round. */
static bool is_reported;
static unsigned operations, failing;

static bool program_word(unsigned sector, size_t word, uint32_t value) {
    bool fails = ++operations == failing;
    return (fails && !is_reported) || (sim_flash.program(sector, word, value) && !fails);
}

static bool erase_sector(unsigned sector) {
    bool fails = ++operations == failing;
    return (fails && !is_reported) || (sim_flash.erase(sector) && !fails);
}

static flash_device flash;
static const journal counter = {&flash, 1};
static key_record record;

static void use_flash(size_t sector_words) {
    sim_flash_init(sector_words);
    flash = (flash_device){sector_words, sim_flash.read, program_word, erase_sector};
    failing = 0;
}

/* Fails each of its operations in turn, in each way, and returns how many it has. */
static unsigned assert_notices_each_fault(bool (*action)(void)) {
    static sim_state start;
    sim_copy(&start, &sim);
    for (unsigned fault = 0;; fault++) {
        sim_copy(&sim, &start);
        operations = 0;
        failing = 1 + fault / 2;
        is_reported = fault % 2 == 0;
        bool succeeded = action();
        if (operations < failing) {
            assert_true(succeeded);
            failing = 0;
            return operations;
        }
        assert_false(succeeded);
    }
}

static bool reserve(void) {
    uint64_t number;
    return journal_reserve(&counter, &number, UINT64_MAX) == JOURNAL_OK;
}

static void no_number_is_given_after_a_fault(void **state) {
    (void)state;
    use_flash(8 + 1);
    assert_true(journal_format(&counter));
    assert_int_equal(assert_notices_each_fault(reserve), 1);
    sim_word_at(SECOND_JOURNAL_SECTOR, 8)->bits = 0; /* for the erase to do */
    /* The erase, the header's five words, the hand-over and the mark. */
    assert_int_equal(assert_notices_each_fault(reserve), 1 + 5 + 1 + 1);
}

static void no_number_is_given_if_a_hand_over_cannot_be_finished(void **state) {
    (void)state;
    for (unsigned operation = 1; operation <= 5 + 1; operation++) {
        use_flash(8 + 1);
        assert_true(journal_format(&counter) && reserve() && reserve());
        sim_word_at(SECOND_JOURNAL_SECTOR, 8)->bits = FLASH_ERASED;
        is_reported = true;
        failing = operations + operation;
        assert_false(reserve());
    }
}

static void a_lost_count_is_not_guessed_and_a_passed_limit_holds(void **state) {
    (void)state;
    uint64_t number;
    use_flash(8 + 1);
    assert_int_equal(journal_count(&counter, &number), JOURNAL_DAMAGED);
    assert_true(journal_format(&counter) && reserve() && reserve() && reserve());
    assert_int_equal(journal_reserve(&counter, &number, 1), JOURNAL_EXHAUSTED);
}

static void fill_record(void) {
    key_record_init(&record);
    memcpy(record.algorithm, "abc", sizeof "abc");
    record.seed_bytes = record.public_key_bytes = 0;
}

static bool save(void) {
    fill_record();
    return key_store_save(&flash, &record);
}

static void no_key_is_saved_after_a_fault(void **state) {
    (void)state;
    use_flash(SIM_MAX_SECTOR_WORDS);
    for (unsigned sector = 0; sector < KEY_STORE_SECTORS; sector++) {
        sim_word_at(sector, SIM_MAX_SECTOR_WORDS - 1)->bits = 0; /* for the erases to do */
    }
    /* Three erases, the header's four words, the record's 12, the magic and the seal. */
    assert_int_equal(assert_notices_each_fault(save), 3 + 4 + 12 + 2);
}

static void a_key_whose_seal_cannot_be_set_is_not_used(void **state) {
    (void)state;
    use_flash(SIM_MAX_SECTOR_WORDS);
    assert_true(save());
    sim_word_at(KEY_SECTOR, 1 + sizeof record / 4)->bits = FLASH_ERASED;
    sim.worn_out = true;
    assert_int_equal(key_store_load(&flash, &record), KEY_DAMAGED);
}

static void a_record_that_overruns_its_fields_is_damaged_though_its_digest_is_good(void **state) {
    (void)state;
    use_flash(SIM_MAX_SECTOR_WORDS);
    for (unsigned field = 0; field < 3; field++) {
        fill_record();
        record.seed_bytes = sizeof record.seed + (field == 0);
        record.public_key_bytes = sizeof record.public_key + (field == 1);
        record.algorithm[3] = field == 2 ? 'd' : '\0';
        assert_true(key_store_save(&flash, &record));
        assert_int_equal(key_store_load(&flash, &record), KEY_DAMAGED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_number_is_given_after_a_fault),
        cmocka_unit_test(no_number_is_given_if_a_hand_over_cannot_be_finished),
        cmocka_unit_test(a_lost_count_is_not_guessed_and_a_passed_limit_holds),
        cmocka_unit_test(no_key_is_saved_after_a_fault),
        cmocka_unit_test(a_key_whose_seal_cannot_be_set_is_not_used),
        cmocka_unit_test(a_record_that_overruns_its_fields_is_damaged_though_its_digest_is_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
