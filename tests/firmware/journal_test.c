#include "app/keys/journal.h"
#include "host/flash.h"

#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

#define HEADER_WORDS 8
#define MARKS 3

/* Enough for each sector to be erased and used again. */
#define LIMIT 10

static const journal counter = {&sim_flash, 0x0badcafe};

/* What the world has seen. */
static struct history {
    uint64_t next; /* every number given out is below this */
    unsigned given, cuts;
} seen;

static int fresh_journal(void **state) {
    (void)state;
    sim_flash_init(HEADER_WORDS + MARKS);
    seen = (struct history){0};
    return journal_format(&counter) ? 0 : 1;
}

static void take_all(uint64_t limit) {
    uint64_t number;
    journal_status status;
    while ((status = journal_reserve(&counter, &number, limit)) == JOURNAL_OK) {
        assert_in_range(number, seen.next, limit - 1);
        seen.next = number + 1;
        seen.given++;
    }
    assert_int_equal(status, JOURNAL_EXHAUSTED);
    assert_true(seen.given + seen.cuts >= limit);
}

/* Whether power failed before the numbers ran out. */
static bool is_cut(unsigned operation, sim_tear tear, uint64_t limit) {
    sim.cut_at = sim.operations + operation;
    sim.tear = tear;
    if (setjmp(sim_power_cut) == 0) {
        take_all(limit);
        return false;
    }
    seen.cuts++;
    return true;
}

typedef struct {
    unsigned window; /* the operations after a restart at which the next cut may come */
    sim_tear tears;
    sim_reading readings;
} search;

/* Tries every cut and every way to read its damage, and then `depth` - 1 more cuts after each. */
static unsigned long explore(const search *plan, unsigned depth, // NOLINT(misc-no-recursion)
                             unsigned window) {
    static sim_state saved[8][2];
    sim_state *before = &saved[depth][0], *after = &saved[depth][1];
    struct history seen_before = seen;
    unsigned long lives = 1;
    sim_copy(before, &sim);
    take_all(LIMIT);
    unsigned operations = depth == 0 ? 0 : sim.operations - before->operations;

    for (unsigned operation = 1; operation <= operations && operation <= window; operation++) {
        for (sim_tear tear = 0; tear < plan->tears; tear++) {
            sim_copy(&sim, before);
            seen = seen_before;
            if (!is_cut(operation, tear, LIMIT) || (tear >= PROGRAM_TEARS && !sim.cut_an_erase)) {
                break;
            }
            struct history seen_after = seen;
            sim_copy(after, &sim);
            for (sim_reading reading = 0; reading < plan->readings; reading++) {
                sim_copy(&sim, after);
                seen = seen_after;
                sim.reading = reading;
                lives += explore(plan, depth - 1, plan->window);
            }
        }
    }
    return lives;
}

static void any_two_cuts_repeat_no_number(void **state) {
    (void)state;
    const search plan = {UINT32_MAX, ERASE_TEARS, WEAK_READINGS};
    unsigned long lives = explore(&plan, 2, UINT32_MAX);
    printf("%lu histories\n", lives);
    assert_true(lives > 100000);
}

static void four_close_cuts_with_weak_cells_repeat_no_number(void **state) {
    (void)state;
    const search plan = {9, TEAR_WEAK + 1, WEAK_READS_RANDOMLY};
    unsigned long lives = explore(&plan, 4, UINT32_MAX);
    printf("%lu histories\n", lives);
    assert_true(lives > 100000);
}

static void a_life_of_random_cuts_repeats_no_number(void **state) {
    (void)state;
    while (is_cut(1 + sim_random() % 12, (sim_tear)(sim_random() % ERASE_TEARS), 100000)) {
        sim.reading = (sim_reading)(sim_random() % WEAK_READINGS);
    }
    assert_true(seen.cuts > 10000 && seen.given > 10000);
}

static void exhaustion_is_exact_and_wear_is_even(void **state) {
    (void)state;
    uint64_t number, used;
    for (uint64_t limit = 1; limit <= 100 * MARKS; limit++) {
        take_all(limit);
        assert_int_equal(seen.given, limit);
        unsigned operations = sim.operations;
        assert_int_equal(journal_reserve(&counter, &number, limit), JOURNAL_EXHAUSTED);
        assert_int_equal(journal_count(&counter, &used), JOURNAL_OK);
        assert_int_equal(used, limit);
        assert_int_equal(sim.operations, operations);
    }
    assert_int_equal(sim.erases[FIRST_JOURNAL_SECTOR], 50);
    assert_int_equal(sim.erases[SECOND_JOURNAL_SECTOR], 51);
    assert_int_equal(sim.erases[KEY_SECTOR], 0);
}

static void set_base(uint64_t base) {
    const uint32_t low = (uint32_t)base, high = (uint32_t)(base >> 32);
    const uint32_t words[] = {low, high, ~low, ~high};
    for (size_t i = 0; i < 4; i++) {
        sim_word_at(FIRST_JOURNAL_SECTOR, 2 + i)->bits = words[i];
    }
}

static void it_counts_past_32_bits_and_never_wraps(void **state) {
    const uint64_t limits[] = {(UINT64_C(1) << 32) + 5, UINT64_MAX};
    for (size_t i = 0; i < 2; i++) {
        uint64_t number = 0;
        fresh_journal(state);
        set_base(limits[i] - 10);
        for (uint64_t expected = limits[i] - 10; expected < limits[i]; expected++) {
            assert_int_equal(journal_reserve(&counter, &number, limits[i]), JOURNAL_OK);
            assert_int_equal(number, expected);
        }
        assert_int_equal(journal_reserve(&counter, &number, limits[i]), JOURNAL_EXHAUSTED);
    }
}

static void a_changed_header_bit_never_takes_the_count_back(void **state) {
    for (unsigned taken = 1; taken <= LIMIT; taken++) {
        for (unsigned bit = 0; bit < 2 * 7 * 32; bit++) {
            uint64_t number;
            fresh_journal(state);
            take_all(taken);
            sim_word_at(FIRST_JOURNAL_SECTOR + bit % 2, bit / 64)->bits ^= 1U << (bit / 2 % 32);
            journal_status status = journal_reserve(&counter, &number, UINT64_MAX);
            assert_true(status == JOURNAL_DAMAGED || (status == JOURNAL_OK && number == taken));
        }
    }
}

static void blank_foreign_and_worn_flash_give_no_number(void **state) {
    (void)state;
    uint64_t number;
    const journal stranger = {&sim_flash, counter.owner + 1};
    assert_int_equal(journal_reserve(&stranger, &number, LIMIT), JOURNAL_DAMAGED);
    for (uint64_t taken = 1; taken <= LIMIT; taken++) {
        sim.worn_out = true;
        assert_int_equal(journal_reserve(&counter, &number, LIMIT), JOURNAL_FLASH_FAILED);
        sim.worn_out = false;
        take_all(taken);
    }
    sim_flash_init(HEADER_WORDS + MARKS);
    assert_int_equal(journal_reserve(&counter, &number, LIMIT), JOURNAL_DAMAGED);
}

#define TEST(name) cmocka_unit_test_setup(name, fresh_journal)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(exhaustion_is_exact_and_wear_is_even),
        TEST(it_counts_past_32_bits_and_never_wraps),
        TEST(a_changed_header_bit_never_takes_the_count_back),
        TEST(blank_foreign_and_worn_flash_give_no_number),
        TEST(any_two_cuts_repeat_no_number),
        TEST(four_close_cuts_with_weak_cells_repeat_no_number),
        TEST(a_life_of_random_cuts_repeats_no_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
