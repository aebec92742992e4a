/* The small verifier, in three proofs. `levels` follows a whole verification, but takes descend and
 * end_signature by their contracts. `descent` and `signature` prove those of the real functions. */
#include "world.h"

#include "schemes/small/lms.c" /* NOLINT(bugprone-suspicious-include): for its private names */

static small_lms work;

small_lms nondet_work(void);

bool scramble_work(void *out, size_t size) {
    if (!__CPROVER_same_object(out, &work)) {
        return false;
    }
    if (lies_in(out, size, work.key, sizeof work.key)) {
        HAVOC_FIELD(work.key);
    } else {
        REQUIRE(lies_in(out, size, work.pair, sizeof work.pair));
        HAVOC_FIELD(work.pair);
    }
    return true;
}

/* ---- The abstract hash. The real one takes a state with any contents. ---- */

static void check_state(const hbs_small_sha256 *sha) {
    REQUIRE(sha == &work.inner || sha == &work.outer);
}

void hbs_small_start(hbs_small_sha256 *sha) {
    check_state(sha);
}

void hbs_small_add(hbs_small_sha256 *sha, const uint8_t *data, size_t size) {
    check_state(sha);
    check_read(data, size);
}

void hbs_small_add_number(hbs_small_sha256 *sha, uint32_t number, size_t size) {
    (void)number;
    (void)size;
    check_state(sha);
}

void hbs_small_finish(hbs_small_sha256 *sha, uint8_t *out, size_t size) {
    check_state(sha);
    REQUIRE(size % 4 == 0 && size <= sizeof sha->h);
    scramble(out, size);
}

/* ---- The contract of end_signature: what it needs, and all that it may change ---- */

static bool may_end(void) {
    return is_lms_shape(work.level.n, work.level.w, work.chains, work.level.h) &&
           is_the_source(&work.reader.source);
}

static void take_changes(const small_lms *from) {
    work.reader.offset = from->reader.offset;
    work.reader.status = from->reader.status;
    COPY_FIELD(work.pair, from->pair);
}

hbs_status assumed_end(void *check) {
    REQUIRE(check == &work && may_end());
    small_lms any = nondet_work();
    take_changes(&any);
    return (hbs_status)nondet_int();
}

/* ---- The contract of descend. It needs the same, and also takes a new key and level. ---- */

static bool has_level(void) {
    return is_lms_level(work.level.n, work.level.w, work.level.h);
}

static void take_child(const small_lms *from) {
    take_changes(from);
    COPY_FIELD(work.key, from->key);
    work.level = from->level;
}

void assumed_descend(small_lms *check, size_t offset) {
    (void)offset;
    REQUIRE(check == &work && may_end());
    small_lms any = nondet_work();
    take_child(&any);
    __CPROVER_assume(has_level());
}

/* ---- The proofs ---- */

static small_lms start_anywhere(void) {
    work = nondet_work();
    work.reader.source = any_source();
    __CPROVER_assume(may_end());
    return work;
}

void signature(void) {
    small_lms before = start_anywhere();
    hbs_status status = end_signature(&work);
    REACHED(status == HBS_OK && work.chains == 265 && work.level.h == 25);
    take_changes(&before);
    REQUIRE(__CPROVER_equal(work, before));
}

void descent(void) {
    small_lms before = start_anywhere();
    descend(&work, nondet_size());
    REACHED(work.reader.status == HBS_OK && work.level.n != before.level.n);
    REQUIRE(has_level());
    take_child(&before);
    REQUIRE(__CPROVER_equal(work, before));
}

void levels(void) {
    hbs_params params = nondet_params();
    work = nondet_work();
    hbs_verify_request request = any_request(&hbs_lms_small_verifier, &params, &work, sizeof work);
    size_t message_bytes = nondet_size();
    hbs_status status = hbs_verify(&request, any_bytes(message_bytes), message_bytes);
    REACHED(status == HBS_OK && !params.from_key && params.lms.levels == HBS_HSS_MAX_LEVELS);
}
