/* The cost model against a counting kernel, over seeded random parameter sets. */
#include "fixture.h"

#include "bench/counter.h"
#include "cost/model.h"
#include "hash/blake.h"
#include "hash/chacha.h"
#include "hash/gimli.h"
#include "hash/keccak1600.h"
#include "hash/keccak800.h"
#include "hash/sha256.h"
#include "hash/sha512.h"
#include "merkle/wots.h"
#include "util/text.h"

#include <stdlib.h>

static hbs_counter counter;
static const char *current = "";
static uint32_t seed = 1;
static uint8_t message[300];

static uint32_t between(uint32_t least, uint32_t most) {
    seed = seed * 1664525 + 1013904223;
    return least + (seed >> 8) % (most - least + 1);
}

#define ANY(array) ((array)[between(0, HBS_COUNT(array) - 1)])

static void assert_close(double actual, double expected) {
    double slack = 1e-9 * expected + 1e-6;
    if (actual < expected - slack || actual > expected + slack) {
        fail_msg("%s: counted %.6f, but the model says %.6f", current, actual, expected);
    }
}

static hbs_work take_tally(void) {
    hbs_work work = {(double)counter.tally.hashes, (double)counter.tally.compressions,
                     (double)counter.tally.chain_steps};
    counter.tally = (hbs_tally){0};
    return work;
}

typedef struct {
    test_key *key;
    size_t message_bytes;
    hbs_traversal traversal;
} subject;

static hbs_cost model(const subject *s, hbs_operation operation) {
    hbs_cost cost;
    assert_int_equal(hbs_cost_of(&cost, &s->key->params, operation, s->traversal, s->message_bytes),
                     HBS_OK);
    return cost;
}

static void assert_within(hbs_work counted, hbs_cost cost) {
    assert_true(cost.min.hashes <= counted.hashes && counted.hashes <= cost.max.hashes);
    assert_true(cost.min.compressions <= counted.compressions &&
                counted.compressions <= cost.max.compressions);
    assert_true(cost.min.chain_steps <= counted.chain_steps &&
                counted.chain_steps <= cost.max.chain_steps);
}

/* Only the number of chain steps depends on the digests. Given that, the model must be exact. */
static void assert_exact(const subject *s, hbs_work counted, hbs_operation operation) {
    hbs_cost cost = model(s, operation), verify = model(s, HBS_OP_VERIFY);
    double surplus = (counted.chain_steps - cost.mean.chain_steps) /
                     (verify.max.chain_steps - verify.min.chain_steps);
    assert_within(counted, cost);
    assert_close(cost.components[HBS_COMPONENT_STEPS] + cost.components[HBS_COMPONENT_SECRETS] +
                     cost.components[HBS_COMPONENT_ENDS] + cost.components[HBS_COMPONENT_NODES] +
                     cost.components[HBS_COMPONENT_OTHER],
                 cost.mean.compressions);
    assert_close(counted.hashes,
                 cost.mean.hashes + surplus * (verify.max.hashes - verify.min.hashes));
    assert_close(counted.compressions,
                 cost.mean.compressions +
                     surplus * (verify.max.compressions - verify.min.compressions));
}

static void reopen(subject *s, hbs_traversal traversal) {
    hbs_signer_request *request = &s->key->request;
    s->traversal = traversal;
    request->signing = &counter.wrapper.signing;
    request->work_bytes = hbs_sign_work_bytes(request->signing, request->params, traversal);
    free(request->work);
    request->work = malloc(request->work_bytes);
    take_tally();
    assert_int_equal(hbs_signer_open(&s->key->signer, request), HBS_OK);
}

static hbs_work count_signing(const subject *s, uint64_t index) {
    hbs_sink sink = test_key_sink(s->key);
    hbs_sign_request request = test_key_request(s->key);
    s->key->index = index;
    assert_int_equal(hbs_sign(&s->key->signer, &sink, &request, message, s->message_bytes), HBS_OK);
    return take_tally();
}

static hbs_work count_verifying(const subject *s) {
    hbs_verify_request request = test_request(s->key);
    request.verifier = &counter.wrapper.verifier;
    request.work_bytes = hbs_verify_work_bytes(request.verifier, request.params);
    free(request.work);
    request.work = malloc(request.work_bytes);
    assert_int_equal(hbs_verify(&request, message, s->message_bytes), HBS_OK);
    test_request_free(&request);
    return take_tally();
}

/* Key generation, a load, and then every signature of a stateful key, or one of a stateless key. */
static void check_life(subject *s, hbs_traversal traversal) {
    static uint8_t public_key[HBS_MAX_PUBLIC_KEY_BYTES];
    const hbs_params *params = &s->key->params;
    reopen(s, traversal);
    hbs_signer_public_key(&s->key->signer, public_key, hbs_public_key_bytes(params));
    assert_exact(s, take_tally(), HBS_OP_KEYGEN);
    hbs_signer_load(&s->key->signer, &(hbs_index){{0}});
    assert_exact(s, take_tally(), HBS_OP_LOAD);

    uint32_t count = hbs_is_stateful(params) ? UINT32_C(1) << hbs_total_height(params) : 1;
    hbs_cost bounds = model(s, HBS_OP_SIGN), mean = {0};
    for (uint32_t index = 0; index < count; index++) {
        hbs_work counted = count_signing(s, index);
        assert_within(counted, bounds);
        hbs_cost_add(&mean, 1.0 / count, (hbs_cost){.mean = counted});
    }
    assert_exact(s, mean.mean, HBS_OP_SIGN);
}

static void check(const char *name, bool whole_life) {
    subject s = {.key = test_key_open(name, HBS_TRAVERSAL_NONE, 0),
                 .message_bytes = between(0, sizeof message)};
    current = name;
    hbs_counter_init(&counter, &s.key->params);
    reopen(&s, HBS_TRAVERSAL_NONE);
    hbs_work signing = count_signing(&s, between(0, 3)), verifying = count_verifying(&s);
    assert_exact(&s, signing, HBS_OP_SIGN_UNCACHED);
    assert_exact(&s, verifying, HBS_OP_VERIFY);
    /* Between them, signer and verifier walk each chain exactly once. */
    assert_close(signing.chain_steps + verifying.chain_steps,
                 model(&s, HBS_OP_SIGN_UNCACHED).min.chain_steps +
                     model(&s, HBS_OP_VERIFY).max.chain_steps);

    hbs_traversal last = hbs_is_stateful(&s.key->params) ? HBS_TRAVERSAL_CACHE : HBS_TRAVERSAL_NONE;
    for (hbs_traversal traversal = HBS_TRAVERSAL_NONE; whole_life && traversal <= last;
         traversal++) {
        check_life(&s, traversal);
    }
    test_key_close(s.key);
    current = "";
}

static void lms_and_hss(void **state) {
    (void)state;
    static const char *const hashes[] = {"SHA256", "SHA256_192", "SHAKE256",    "SHAKE256_192",
                                         "GIMLI",  "KECCAK800",  "KECCAK800R12"};
    for (unsigned i = 0; i < 3 * HBS_COUNT(hashes); i++) {
        char name[HBS_NAME_BYTES];
        hbs_text text = hbs_text_in(name, sizeof name);
        unsigned levels = i < HBS_COUNT(hashes) ? 1 : between(1, 4);
        hbs_put(&text, levels == 1 && between(0, 1) ? "LMS-" : "HSS-");
        hbs_put(&text, hashes[i % HBS_COUNT(hashes)]);
        for (unsigned level = 0; level < levels; level++) {
            hbs_put_labelled(&text, "-H5-W", 1U << between(0, levels == 1 ? 1 : 2));
        }
        check(name, levels == 1);
    }
    check("LMS-SHA256_192-H5-W8", false);
    check("HSS-SHA256_192-H5-W2-H5-W1", true);
}

static void xmss_and_xmssmt(void **state) {
    (void)state;
    static const char *const functions[][2] = {
        {"SHA2_", "_256"},      {"SHA2_", "_512"},        {"SHAKE_", "_256"},    {"SHAKE_", "_512"},
        {"SHA2_", "_192"},      {"SHAKE256_", "_256"},    {"SHAKE256_", "_192"}, {"GIMLI_", "_256"},
        {"KECCAK800_", "_256"}, {"KECCAK800R12_", "_256"}};
    static const char *const forms[] = {"", "+SIMPLE", "+SIMPLE+PRE"};
    for (unsigned i = 0; i < HBS_COUNT(functions) * HBS_COUNT(forms); i++) {
        char name[HBS_NAME_BYTES];
        hbs_text text = hbs_text_in(name, sizeof name);
        unsigned layers = between(1, 3), height = layers * between(2, 3);
        hbs_put(&text, layers == 1 ? "XMSS-" : "XMSSMT-");
        hbs_put_labelled(&text, functions[i / 3][0], height);
        hbs_put_labelled(&text, "/", layers);
        hbs_put(&text, functions[i / 3][1]);
        hbs_put(&text, forms[i % 3]);
        check(name, height <= 3);
    }
    check("XMSSMT-CHACHA_6/3_256", true);
    check("XMSS-SHA2_8_192+SIMPLE", true);
}

static void slh_dsa_and_sphincs_plus(void **state) {
    (void)state;
    static const char *const starts[] = {"SLH-DSA-SHA2", "SLH-DSA-SHAKE", "SPHINCS+-SHA2",
                                         "SPHINCS+-SHAKE"};
    for (unsigned i = 0; i < 60; i++) {
        char name[HBS_NAME_BYTES];
        hbs_text text = hbs_text_in(name, sizeof name);
        unsigned layers = between(1, 3);
        hbs_put(&text, ANY(starts));
        hbs_put_labelled(&text, "-n", 8 * between(2, 4));
        hbs_put_labelled(&text, "-h", layers * between(1, 2));
        hbs_put_labelled(&text, "-d", layers);
        hbs_put_labelled(&text, "-a", between(1, 6));
        hbs_put_labelled(&text, "-k", between(1, i % 4 == 0 ? 255 : 20));
        hbs_put_labelled(&text, "-w", 4U << i % 7);
        check(name, true);
    }
    check("SLH-DSA-SHA2-128f", true);
}

static void sphincs_256(void **state) {
    (void)state;
    check("SPHINCS-256", true);
}

/* The plain way: the chance of every checksum, one digit after another. */
static hbs_steps steps_by_convolution(unsigned n, unsigned bits) {
    static double chances[2][8200];
    unsigned w = 1U << bits, digits = (8 * n + bits - 1) / bits, most = digits * (w - 1);
    memset(chances, 0, sizeof chances);
    chances[0][0] = 1;
    for (unsigned i = 0; i < digits; i++) {
        const double *from = chances[i % 2];
        double *to = memset(chances[(i + 1) % 2], 0, sizeof chances[0]);
        unsigned stride = 1U << (i + 1 == digits ? digits * bits - 8 * n : 0);
        for (unsigned sum = 0; sum <= i * (w - 1); sum++) {
            for (unsigned digit = 0; digit < w; digit += stride) {
                to[sum + w - 1 - digit] += from[sum] * stride / w;
            }
        }
    }
    hbs_steps steps = {.min = 1e9};
    for (unsigned checksum = 0; checksum <= most; checksum++) {
        double count = checksum, chance = chances[digits % 2][checksum];
        for (unsigned i = 0; i < hbs_wots_chains(n, bits) - digits; i++) {
            count += w - 1 - (checksum >> i * bits) % w;
        }
        steps.mean += chance * count;
        steps.min = chance > 0 && count < steps.min ? count : steps.min;
        steps.max = chance > 0 && count > steps.max ? count : steps.max;
    }
    return steps;
}

static void the_steps_of_a_random_digest(void **state) {
    (void)state;
    static const unsigned lengths[] = {16, 24, 32, 64};
    for (size_t i = 0; i < HBS_COUNT(lengths); i++) {
        for (unsigned bits = 1; bits <= (lengths[i] == 64 ? 4U : 8U); bits++) {
            hbs_steps expected = steps_by_convolution(lengths[i], bits),
                      steps = hbs_verifier_steps(lengths[i], bits);
            assert_close(expected.min, steps.min);
            assert_close(expected.mean, steps.mean);
            assert_close(expected.max, steps.max);
        }
    }
}

/* The counter and the model share their rule for blocks, so these come from the specifications. */
static void blocks_are_those_of_each_specification(void **state) {
    (void)state;
    static const struct {
        const hbs_hash *hash;
        size_t longest_input, output, blocks; /* one byte more takes one block more */
    } cases[] = {
        {&hbs_sha256, 55, 32, 1},        {&hbs_sha256, 119, 24, 2},
        {&hbs_sha512, 111, 64, 1},       {&hbs_blake256, 55, 32, 1},
        {&hbs_blake512, 111, 64, 1},     {&hbs_shake128, 167, 32, 1},
        {&hbs_shake256, 135, 136, 1},    {&hbs_shake256, 135, 140, 2},
        {&hbs_keccak800, 67, 32, 1},     {&hbs_keccak800r12_rate64, 63, 32, 1},
        {&hbs_gimli, 15, 32, 2},         {&hbs_gimli, 63, 16, 4},
        {&hbs_chacha_sponge, 64, 32, 2},
    };
    for (size_t i = 0; i < HBS_COUNT(cases); i++) {
        for (size_t more = 0; more <= 1; more++) {
            hbs_cost cost =
                hbs_cost_hash(cases[i].hash, 0, cases[i].longest_input + more, cases[i].output);
            assert_close((double)(cases[i].blocks + more), cost.mean.compressions);
        }
    }
}

static void each_level_has_its_own_parts(void **state) {
    (void)state;
    hbs_params params;
    hbs_cost levels[HBS_HSS_MAX_LEVELS];
    assert_int_equal(hbs_params_from_name(&params, "HSS-SHA256-H10-W4-SHAKE256-H5-W4"), HBS_OK);
    assert_int_equal(hbs_cost_by_level(levels, &params, HBS_OP_VERIFY, HBS_TRAVERSAL_NONE, 32),
                     HBS_OK);
    /* A node has 86 bytes, and a one-time public key 22 + 67 * 32. The leaf is one block more. */
    assert_close(levels[0].components[HBS_COMPONENT_NODES], 10 * 2);
    assert_close(levels[0].components[HBS_COMPONENT_ENDS], 34 + 1);
    assert_close(levels[1].components[HBS_COMPONENT_NODES], 5);
    assert_close(levels[1].components[HBS_COMPONENT_ENDS], 16 + 1);
    assert_close(levels[1].components[HBS_COMPONENT_STEPS], levels[1].mean.chain_steps);
    assert_close(levels[1].components[HBS_COMPONENT_DIGITS], 67);
    assert_close(levels[2].mean.compressions, 0);
}

static void sizes_are_the_published_ones(void **state) {
    (void)state;
    static const struct {
        const char *name;
        size_t key, signature;
        unsigned height;
    } sets[] = {
        {"HSS-SHA256-H5-W4", 60, 2352, 5},      {"XMSS-SHA2_5_256", 68, 2340, 5},
        {"XMSSMT-SHA2_10/2_256", 68, 4642, 10}, {"XMSSMT-SHA2_60/12_512", 132, 104520, 60},
        {"SLH-DSA-SHAKE-256f", 64, 49856, 68},  {"SPX192H15w256", 48, 8304, 15},
        {"SPX256H35w16", 64, 22624, 35},        {"SLH-DSA-SHA2-n16-h22-d1-a24-k6-w4", 32, 3856, 22},
        {"SPHINCS-256", 1056, 41000, 60},
    };
    for (size_t i = 0; i < HBS_COUNT(sets); i++) {
        hbs_params params;
        assert_int_equal(hbs_params_from_name(&params, sets[i].name), HBS_OK);
        assert_int_equal(hbs_public_key_bytes(&params), sets[i].key);
        assert_int_equal(hbs_signature_bytes(&params), sets[i].signature);
        assert_int_equal(hbs_total_height(&params), sets[i].height);
    }
    hbs_cost cost;
    assert_int_equal(
        hbs_cost_of(&cost, &(hbs_params){.family = HBS_XMSS}, HBS_OP_SIGN, HBS_TRAVERSAL_BDS, 0),
        HBS_XMSS_HASH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lms_and_hss),
        cmocka_unit_test(xmss_and_xmssmt),
        cmocka_unit_test(slh_dsa_and_sphincs_plus),
        cmocka_unit_test(sphincs_256),
        cmocka_unit_test(the_steps_of_a_random_digest),
        cmocka_unit_test(blocks_are_those_of_each_specification),
        cmocka_unit_test(each_level_has_its_own_parts),
        cmocka_unit_test(sizes_are_the_published_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
