/* Each rule for a parameter set or a public key, on one that breaks no other. */
#include "fixture.h"

#include "hbs_parts.h"

#include <stdlib.h>

#define LMS(...)                                                                                   \
    {                                                                                              \
        .family = HBS_LMS, .lms = { 1, {{__VA_ARGS__}} }                                           \
    }
#define XMSS(...)                                                                                  \
    {                                                                                              \
        .family = HBS_XMSS, .xmss = { __VA_ARGS__ }                                                \
    }
#define XMSSMT(...)                                                                                \
    {                                                                                              \
        .family = HBS_XMSSMT, .xmss = { __VA_ARGS__ }                                              \
    }
#define SLH(...)                                                                                   \
    {                                                                                              \
        .family = HBS_SLH_DSA, .slh = { __VA_ARGS__ }                                              \
    }

static void a_set_that_breaks_a_rule_is_refused_for_that_rule(void **state) {
    (void)state;
    static const struct {
        hbs_params params;
        hbs_status status;
    } sets[] = {
        {LMS(HBS_SHA256, 32, 25, 8), HBS_OK},
        {LMS(HBS_SHA256, 16, 5, 8), HBS_LMS_HASH},
        {LMS(HBS_SHA512, 32, 5, 8), HBS_LMS_HASH},
        {LMS(HBS_GIMLI, 24, 5, 8), HBS_LMS_HASH},
        {LMS(HBS_SHA256, 32, 0, 8), HBS_LMS_HEIGHT},
        {LMS(HBS_SHA256, 32, 6, 8), HBS_LMS_HEIGHT},
        {LMS(HBS_SHA256, 32, 30, 8), HBS_LMS_HEIGHT},
        {LMS(HBS_SHA256, 32, 5, 0), HBS_LMS_WINTERNITZ},
        {LMS(HBS_SHA256, 32, 5, 3), HBS_LMS_WINTERNITZ},
        {{.family = HBS_HSS, .lms = {.levels = 0}}, HBS_LMS_LEVELS},
        {{.family = HBS_HSS, .lms = {.levels = 9}}, HBS_LMS_LEVELS},
        {{.family = HBS_LMS, .lms = {.levels = 2}}, HBS_LMS_LEVELS},

        {XMSS(HBS_SHA256, 32, 24, 1, HBS_XMSS_ROBUST), HBS_OK},
        {XMSS(HBS_SHA256, 64, 10, 1, HBS_XMSS_ROBUST), HBS_XMSS_HASH},
        {XMSS(HBS_SHA256, 32, 10, 2, HBS_XMSS_ROBUST), HBS_XMSS_SHAPE},
        {XMSS(HBS_SHA256, 32, 1, 1, HBS_XMSS_ROBUST), HBS_XMSS_SHAPE},
        {XMSS(HBS_SHA256, 32, 25, 1, HBS_XMSS_ROBUST), HBS_XMSS_SHAPE},
        {XMSSMT(HBS_SHA256, 32, 10, 1, HBS_XMSS_ROBUST), HBS_XMSS_SHAPE},
        {XMSSMT(HBS_SHA256, 32, 63, 3, HBS_XMSS_ROBUST), HBS_XMSS_SHAPE},
        {XMSSMT(HBS_SHA256, 32, 11, 2, HBS_XMSS_ROBUST), HBS_XMSS_SHAPE},
        {XMSS(HBS_SHA256, 32, 10, 1, HBS_XMSS_SIMPLE_PRE + 1), HBS_XMSS_FORM},
        {XMSS(HBS_CHACHA, 32, 10, 1, HBS_XMSS_SIMPLE), HBS_XMSS_FORM},

        {SLH(HBS_SHA256, 16, 30, 1, 30, 3, 8), HBS_OK},
        {SLH(HBS_SHA512, 16, 4, 2, 3, 5, 4), HBS_SLH_HASH},
        {SLH(HBS_SHA256, 20, 4, 2, 3, 5, 4), HBS_SLH_N},
        {SLH(HBS_SHA256, 16, 4, 0, 3, 5, 4), HBS_SLH_SHAPE},
        {SLH(HBS_SHA256, 16, 0, 2, 3, 5, 4), HBS_SLH_SHAPE},
        {SLH(HBS_SHA256, 16, 5, 2, 3, 5, 4), HBS_SLH_SHAPE},
        {SLH(HBS_SHA256, 16, 31, 1, 3, 5, 4), HBS_SLH_SHAPE},
        {SLH(HBS_SHA256, 16, 66, 66, 3, 5, 4), HBS_SLH_SHAPE},
        {SLH(HBS_SHA256, 16, 4, 2, 3, 0, 4), HBS_SLH_FORS},
        {SLH(HBS_SHA256, 16, 4, 2, 0, 5, 4), HBS_SLH_FORS},
        {SLH(HBS_SHA256, 16, 4, 2, 31, 1, 4), HBS_SLH_FORS},
        {SLH(HBS_SHA256, 16, 4, 2, 30, 4, 4), HBS_SLH_FORS},
        {SLH(HBS_SHA256, 16, 4, 2, 3, 5, 1), HBS_SLH_WINTERNITZ},
        {SLH(HBS_SHA256, 16, 4, 2, 3, 5, 9), HBS_SLH_WINTERNITZ},
    };
    for (size_t i = 0; i < HBS_COUNT(sets); i++) {
        const hbs_params *params = &sets[i].params;
        bool good = sets[i].status == HBS_OK;
        hbs_level_shape level;
        assert_int_equal(hbs_params_check(params), sets[i].status);
        assert_int_equal(hbs_level_of(&level, params, 0), good);
        if (params->family == HBS_SLH_DSA) {
            assert_int_equal(hbs_verify_work_bytes(&hbs_slh_verifier, params) > 0, good);
            assert_int_equal(hbs_verify_work_bytes(&hbs_slh_small_verifier, params) > 0, good);
        }
    }
}

/* Its first words, and then zeros. */
typedef struct {
    size_t size;
    uint32_t words[3];
} key_start;

static uint8_t *key_of(const key_start *start) {
    uint8_t *key = calloc(start->size, 1);
    for (size_t i = 0; i < HBS_COUNT(start->words); i++) {
        hbs_store32_be(key + 4 * i, start->words[i]);
    }
    return key;
}

/* With a good key, the empty signature is what fails. */
static hbs_status verdict_on(const key_start *start, const hbs_verifier *verifier,
                             const hbs_params *params) {
    static _Alignas(HBS_WORK_ALIGN) uint8_t work[16384];
    uint8_t *key = key_of(start);
    hbs_verify_request request = {
        verifier, params, key, start->size, hbs_memory_source(key, 0), {0}, work, sizeof work};
    hbs_status status = test_verify(&request);
    free(key);
    return status;
}

static void a_key_that_breaks_a_rule_is_refused_for_that_rule(void **state) {
    (void)state;
    static const struct {
        uint8_t family;
        key_start key;
        hbs_status status, when_small;
    } keys[] = {
        {HBS_HSS, {60, {8, 5, 1}}, HBS_INVALID, HBS_INVALID},
        {HBS_HSS, {60, {0, 5, 1}}, HBS_KEY_LEVELS, HBS_KEY_LEVELS},
        {HBS_HSS, {60, {9, 5, 1}}, HBS_KEY_LEVELS, HBS_KEY_LEVELS},
        {HBS_LMS, {56, {25, 1}}, HBS_KEY_TYPE, HBS_KEY_TYPE},
        {HBS_LMS, {56, {5, 17}}, HBS_KEY_TYPE, HBS_KEY_TYPE},
        {HBS_LMS, {56, {10, 1}}, HBS_KEY_HASHES, HBS_KEY_TYPE},
        {HBS_LMS, {56, {15, 9}}, HBS_INVALID, HBS_KEY_TYPE},
        {HBS_LMS, {56, {0xe0000505, 0xe0000504}}, HBS_KEY_RESEARCH, HBS_KEY_TYPE},
        {HBS_LMS, {56, {0xe0000506, 0xe0000504}}, HBS_KEY_TYPE, HBS_KEY_TYPE},
        {HBS_LMS, {56, {0xe1000505, 0xe0000504}}, HBS_KEY_TYPE, HBS_KEY_TYPE},
        {HBS_LMS, {56, {0xe0000505, 0xe0000604}}, HBS_KEY_TYPE, HBS_KEY_TYPE},
        {HBS_XMSS, {68, {1}}, HBS_INVALID, HBS_INVALID},
        {HBS_XMSS, {68, {7}}, HBS_INVALID, HBS_UNSUPPORTED},
        {HBS_XMSS, {68, {0xe0000501}}, HBS_KEY_RESEARCH, HBS_KEY_RESEARCH},
        {HBS_XMSS, {68, {0xe0000101}}, HBS_KEY_TYPE, HBS_KEY_TYPE},
        {HBS_XMSS, {68, {0xe00b0501}}, HBS_KEY_TYPE, HBS_KEY_TYPE},
        {HBS_XMSS, {68, {0xe0000a01}}, HBS_KEY_TYPE, HBS_KEY_TYPE}, /* its code is 1 */
    };
    for (size_t i = 0; i < HBS_COUNT(keys); i++) {
        const hbs_params any = {.family = keys[i].family, .from_key = true};
        const hbs_verifier *small =
            any.family == HBS_XMSS ? &hbs_xmss_small_verifier : &hbs_lms_small_verifier;
        assert_int_equal(verdict_on(&keys[i].key, hbs_verifier_for(&any, HBS_KERNELS_TUNED), &any),
                         keys[i].status);
        assert_int_equal(verdict_on(&keys[i].key, small, &any), keys[i].when_small);
    }
}

static void a_descriptor_refuses_a_set_that_it_lacks(void **state) {
    (void)state;
    const hbs_params any_xmss = {.family = HBS_XMSS, .from_key = true};
    const hbs_params shake = XMSS(HBS_SHAKE128, 32, 10, 1, HBS_XMSS_ROBUST);
    const key_start shake_key = {68, {7}};
    assert_int_equal(verdict_on(&shake_key, &hbs_xmss_sha256_verifier, &any_xmss), HBS_UNSUPPORTED);
    assert_int_equal(hbs_verify_work_bytes(&hbs_xmss_sha256_verifier, &shake), 0);
    assert_int_equal(hbs_verify_work_bytes(&hbs_lms_small_verifier, &shake), 0);

    hbs_params slh = SLH(HBS_SHAKE256, 16, 4, 2, 3, 5, 4);
    assert_int_equal(hbs_verify_work_bytes(&hbs_slh_sha256_verifier, &slh), 0);
    assert_int_equal(hbs_verify_work_bytes(&hbs_slh_small_verifier, &slh), 0);
    assert_int_equal(hbs_verify_work_bytes(&hbs_xmss_small_verifier, &slh), 0);
    slh.slh.hash = HBS_SHA256;
    slh.from_key = true;
    assert_int_equal(hbs_verify_work_bytes(&hbs_slh_small_verifier, &slh), 0);

    /* These bytes are a good set of either family. */
    slh = (hbs_params)SLH(HBS_SHA256, 32, 10, 1, 1, 5, 4);
    assert_int_equal(hbs_verify_work_bytes(&hbs_xmss_verifier, &slh), 0);
    slh.family = HBS_XMSS;
    assert_int_equal(hbs_verify_work_bytes(&hbs_slh_verifier, &slh), 0);
}

static void a_name_takes_only_its_own_keys(void **state) {
    (void)state;
    static const struct {
        const char *name;
        key_start key;
        hbs_status status;
    } keys[] = {
        {NULL, {56, {5, 1}}, HBS_OK},
        {NULL, {57, {5, 1}}, HBS_KEY_LENGTH},
        {NULL, {68, {1}}, HBS_KEY_AMBIGUOUS},
        {NULL, {68, {0xe0000501}}, HBS_KEY_RESEARCH},
        {NULL, {68, {0xff}}, HBS_KEY_LENGTH},
        {NULL, {32, {0}}, HBS_KEY_AMBIGUOUS},
        {NULL, {1056, {0}}, HBS_KEY_RESEARCH},
        {"lms", {57, {0}}, HBS_KEY_LENGTH},
        {"lms", {60, {1, 5, 1}}, HBS_KEY_MISMATCH},
        {"lms", {68, {1}}, HBS_KEY_MISMATCH},
        {"lms", {56, {0xe0000505, 0xe0000504}}, HBS_KEY_RESEARCH},
        {"rsa", {56, {5, 1}}, HBS_NAME_UNKNOWN},
        {"XMSS-SHA2_10_256", {68, {1}}, HBS_OK},
        {"XMSS-SHA2_16_256", {68, {1}}, HBS_KEY_MISMATCH},
    };
    for (size_t i = 0; i < HBS_COUNT(keys); i++) {
        uint8_t *key = key_of(&keys[i].key);
        hbs_params params;
        assert_int_equal(hbs_params_for_key(&params, keys[i].name, key, keys[i].key.size),
                         keys[i].status);
        free(key);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_that_breaks_a_rule_is_refused_for_that_rule),
        cmocka_unit_test(a_key_that_breaks_a_rule_is_refused_for_that_rule),
        cmocka_unit_test(a_descriptor_refuses_a_set_that_it_lacks),
        cmocka_unit_test(a_name_takes_only_its_own_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
