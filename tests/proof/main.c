/* The main verifier over the portable kernels, in three proofs. `levels` follows a whole
 * verification, but takes hbs_verifier_kernels and end_signature by their contracts. `kernels` and
 * `signature` prove those contracts of the real functions.
 *
 * A hash state has one of two sizes, and `signature` takes one at a time. So hbs_lms_verifier
 * rests on that proof both with and without SHA256_ONLY. */
#include "hash/keccak1600.h"
#include "hash/sha256.h"
#include "hash/sponge32.h"
#include "world.h"

#include "schemes/lms/verify.c" /* NOLINT(bugprone-suspicious-include): for its private names */

#ifdef SHA256_ONLY
#define VERIFIER hbs_lms_sha256_verifier
#define LARGEST_STATE sizeof(hbs_sha256_state)
#else
#define VERIFIER hbs_lms_verifier
#define LARGEST_STATE sizeof(hbs_keccak_state)
#endif

typedef struct {
    uint8_t states[2 * LARGEST_STATE];
    uint8_t chain[HBS_LMS_MAX_N + HBS_WORK_ALIGN]; /* its value and span, and padding */
} lms_scratch;

typedef struct {
    lms_check check;
    _Alignas(HBS_WORK_ALIGN) lms_scratch scratch;
} lms_work;

static lms_work work;

/* The proof of one signature keeps the scratch apart, so that it cannot reach the rest unseen. */
static lms_scratch scratch;

lms_work nondet_work(void);
lms_scratch nondet_scratch(void);
hbs_hash nondet_hash(void);
hbs_kernels nondet_kernels(void);

bool scramble_work(void *out, size_t size) {
    if (__CPROVER_same_object(out, &work)) {
        REQUIRE(lies_in(out, size, work.check.key, sizeof work.check.key));
        HAVOC_FIELD(work.check.key);
        return true;
    }
    if (__CPROVER_same_object(out, &scratch)) {
        REQUIRE(lies_in(out, size, scratch.chain, sizeof scratch.chain));
        HAVOC_FIELD(scratch.chain);
        return true;
    }
    return false;
}

/* ---- The abstract hash. Its states are opaque: nothing else may write to them. ---- */

/* The id of the kernels whose hash has begun in each state, or 0. */
static uint8_t inner_owner, outer_owner;

static uint8_t *owner_of(const uint8_t *state) {
    const hbs_tree *tree = &work.check.tree;
    size_t state_bytes = tree->kernels->hash->state_bytes;
    REQUIRE(__CPROVER_w_ok(state, state_bytes));
    REQUIRE(state == tree->scratch || state == tree->scratch + state_bytes);
    return state == tree->scratch ? &inner_owner : &outer_owner;
}

static void hash_init(const hbs_hash *hash, void *state) {
    REQUIRE(hash == work.check.tree.kernels->hash);
    *owner_of(state) = work.check.tree.kernels->id;
}

static void hash_update(void *state, const uint8_t *data, size_t size) {
    uint8_t owner = *owner_of(state);
    REQUIRE(owner == work.check.tree.kernels->id);
    check_read(data, size);
}

static void hash_final(void *state, uint8_t *out, size_t size) {
    uint8_t *owner = owner_of(state);
    REQUIRE(*owner == work.check.tree.kernels->id && size % 4 == 0 && size <= HBS_LMS_MAX_N);
    *owner = 0;
    scramble(out, size);
}

#define ABSTRACT(state)                                                                            \
    {.state_bytes = sizeof(state), .init = hash_init, .update = hash_update, .final = hash_final}

const hbs_hash hbs_sha256 = ABSTRACT(hbs_sha256_state), hbs_shake256 = ABSTRACT(hbs_keccak_state),
               hbs_gimli = ABSTRACT(hbs_sponge32), hbs_keccak800 = ABSTRACT(hbs_sponge32),
               hbs_keccak800r12 = ABSTRACT(hbs_sponge32);

/* ---- The contract of hbs_verifier_kernels: NULL, or kernels like these ---- */

static bool is_portable(const hbs_kernels *kernels, unsigned id) {
    const hbs_hash *hash = kernels->hash;
    return kernels->id == id && id != 0 && kernels->batch == 1 && kernels->ltree_nodes == 0 &&
           kernels->helpers[0] == NULL && kernels->chains == hbs_lms_chains &&
           kernels->nodes == hbs_lms_nodes && hash->init == hash_init &&
           hash->update == hash_update && hash->final == hash_final &&
           (hash->state_bytes == sizeof(hbs_sha256_state) || hash->state_bytes == LARGEST_STATE);
}

static hbs_hash chosen_hash;
static hbs_kernels chosen;

/* What is known is assigned, not just assumed: CBMC follows no other pointers. */
static void choose_kernels(unsigned id, size_t state_bytes) {
    chosen_hash = nondet_hash();
    chosen_hash.state_bytes = (uint16_t)state_bytes;
    chosen_hash.init = hash_init;
    chosen_hash.update = hash_update;
    chosen_hash.final = hash_final;
    chosen = nondet_kernels();
    chosen.batch = 1;
    chosen.ltree_nodes = 0;
    chosen.hash = &chosen_hash;
    chosen.helpers[0] = NULL;
    chosen.chains = hbs_lms_chains;
    chosen.nodes = hbs_lms_nodes;
    __CPROVER_assume(is_portable(&chosen, id));
}

const hbs_kernels *assumed_kernels(const hbs_verifier *verifier, unsigned id) {
    REQUIRE(verifier == &VERIFIER && id != 0 && id <= UINT8_MAX);
    choose_kernels(id, nondet_size());
    return nondet_bool() ? &chosen : NULL;
}

/* ---- The contract of end_signature: what it needs, and all that it may change ---- */

static bool may_end(void) {
    const hbs_tree *tree = &work.check.tree;
    return tree->kernels == &chosen && is_portable(&chosen, chosen.id) &&
           is_lms_shape(tree->n, tree->digit_bits, tree->chains, tree->height) &&
           !tree->low_digit_first && tree->public_seed == work.check.key + HBS_LMS_CODES_BYTES &&
           __CPROVER_w_ok(tree->scratch, hbs_scratch_bytes(&chosen, HBS_LMS_MAX_N)) &&
           is_the_source(&work.check.reader.source) && outer_owner == chosen.id;
}

static void take_position(const hbs_reader *from) {
    work.check.reader.offset = from->offset;
    work.check.reader.status = from->status;
}

/* After smaller states the chain lies in `states`. No hash is open then, so that is all the same.
 */
hbs_status assumed_end(void *check) {
    REQUIRE(check == &work && work.check.tree.scratch == work.scratch.states);
    REQUIRE(may_end());
    lms_work any = nondet_work();
    take_position(&any.check.reader);
    HAVOC_FIELD(work.scratch.chain);
    inner_owner = outer_owner = 0;
    return (hbs_status)nondet_int();
}

/* ---- The proofs ---- */

void kernels(void) {
    unsigned id = (unsigned)nondet_int();
    const hbs_kernels *found = hbs_verifier_kernels(&VERIFIER, id);
    REQUIRE(found == NULL || is_portable(found, id));
    REACHED(found != NULL && found->hash->state_bytes == LARGEST_STATE);
}

void signature(void) {
    hbs_tree *tree = &work.check.tree;
    work = nondet_work();
    work.check.reader.source = any_source();
    tree->public_seed = work.check.key + HBS_LMS_CODES_BYTES;
    tree->kernels = &chosen;
    choose_kernels((unsigned)nondet_int(), LARGEST_STATE);
    scratch = nondet_scratch();
    tree->scratch = (uint8_t *)&scratch;
    REQUIRE(sizeof scratch == hbs_scratch_bytes(&chosen, HBS_LMS_MAX_N));
    inner_owner = 0;
    outer_owner = tree->kernels->id;
    __CPROVER_assume(may_end());

    lms_work before = work;
    lms_scratch scratch_before = scratch;
    hbs_status status = end_signature(&work);
    REACHED(status == HBS_OK && tree->chains == 265 && tree->height == 25);
    take_position(&before.check.reader);
    COPY_FIELD(scratch.chain, scratch_before.chain);
    REQUIRE(__CPROVER_equal(work, before) && __CPROVER_equal(scratch, scratch_before));
}

void levels(void) {
    hbs_params params = nondet_params();
    work = nondet_work();
    hbs_verify_request request = any_request(&VERIFIER, &params, &work, sizeof work);
    size_t message_bytes = nondet_size();
    lms_scratch before = work.scratch;
    inner_owner = outer_owner = 0;

    /* This is hbs_verify. Between its calls, CBMC is reminded of a pointer that the loop's contract
     * made it forget. */
    hbs_verification verification;
    bool started = hbs_verify_init(&verification, &request) == HBS_OK;
    REQUIRE(!started || work.check.tree.kernels == &chosen);
    work.check.tree.kernels = started ? &chosen : NULL;
    hbs_verify_update(&verification, any_bytes(message_bytes), message_bytes);
    hbs_status status = hbs_verify_final(&verification);
    REACHED(status == HBS_OK && !params.from_key && params.lms.levels == HBS_HSS_MAX_LEVELS);
    COPY_FIELD(before.chain, work.scratch.chain);
    REQUIRE(__CPROVER_equal(work.scratch, before));
}
