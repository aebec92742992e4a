/* Signatures whose hashes could all be right, as a dishonest signer can make them. A changed bit
 * does not test these rules, since it spoils the root too. */
#include "fixture.h"

#include "schemes/lms/params.h"

#include <stdlib.h>

#define PARENT "LMS-SHA256-H5-W1"
#define KEY_BYTES 56

static _Alignas(HBS_WORK_ALIGN) uint8_t work[16384];

static hbs_status start_of(hbs_verify_request request, const hbs_verifier *verifier) {
    hbs_verification verification;
    request.verifier = verifier;
    request.work = work;
    request.work_bytes = sizeof work;
    return hbs_verify_init(&verification, &request);
}

static void a_leaf_beyond_the_last_is_refused_before_any_root_is_compared(void **state) {
    (void)state;
    static const struct {
        const char *name;
        const hbs_verifier *verifier;
    } sets[] = {
        {PARENT, &hbs_lms_verifier},
        {PARENT, &hbs_lms_small_verifier},
        {"XMSS-SHA2_5_192", &hbs_xmss_verifier},
        {"XMSS-SHA2_5_192", &hbs_xmss_small_verifier},
    };
    for (size_t i = 0; i < HBS_COUNT(sets); i++) {
        test_key *key = test_key_open(sets[i].name, HBS_TRAVERSAL_NONE, 0);
        assert_int_equal(test_key_sign(key, 31), HBS_OK);
        hbs_verify_request request = test_request(key);
        assert_int_equal(start_of(request, sets[i].verifier), HBS_OK);
        hbs_store32_be(key->signature, 32);
        assert_int_equal(start_of(request, sets[i].verifier), HBS_INVALID);
        test_request_free(&request);
        test_key_close(key);
    }
}

/* An HSS signature of two levels, in which `child` claims the type code `code`. With
 * `bare_codes`, its key ends after the codes. */
static hbs_status verify_child(const char *child_name, uint32_t code, bool bare_codes,
                               const hbs_verifier *verifier) {
    test_key *parent = test_key_open(PARENT, HBS_TRAVERSAL_NONE, 0);
    test_key *child = test_key_open(child_name, HBS_TRAVERSAL_NONE, 0);
    uint8_t public_key[4 + KEY_BYTES] = {0, 0, 0, 2}, child_key[KEY_BYTES];
    assert_int_equal(hbs_signer_public_key(&parent->signer, public_key + 4, KEY_BYTES), HBS_OK);
    assert_int_equal(hbs_signer_public_key(&child->signer, child_key, KEY_BYTES), HBS_OK);
    assert_int_equal(test_key_sign(child, 1), HBS_OK);
    hbs_store32_be(child_key, code);
    if (!bare_codes) {
        hbs_store32_be(child->signature + child->signature_bytes - 5 * 32 - 4, code);
    }
    hbs_sink sink = test_key_sink(parent);
    hbs_sign_request signing = test_key_request(parent);
    assert_int_equal(hbs_sign(&parent->signer, &sink, &signing, child_key, KEY_BYTES), HBS_OK);

    size_t key_at = 4 + parent->signature_bytes;
    size_t lower_at = key_at + (bare_codes ? HBS_LMS_CODES_BYTES : KEY_BYTES);
    uint8_t *signature = malloc(lower_at + child->signature_bytes);
    hbs_store32_be(signature, 1);
    memcpy(signature + 4, parent->signature, parent->signature_bytes);
    memcpy(signature + key_at, child_key, lower_at - key_at);
    memcpy(signature + lower_at, child->signature, child->signature_bytes);
    hbs_verify_request request = {
        .verifier = verifier,
        .params = &(hbs_params){.family = HBS_HSS, .from_key = true},
        .public_key = public_key,
        .public_key_bytes = sizeof public_key,
        .signature = hbs_memory_source(signature, lower_at + child->signature_bytes),
        .work = work,
        .work_bytes = sizeof work,
    };
    hbs_status status = test_verify(&request);
    free(signature);
    test_key_close(parent);
    test_key_close(child);
    return status;
}

static void a_signed_child_key_must_still_be_of_a_standard_set(void **state) {
    (void)state;
    const hbs_verifier *const verifiers[] = {&hbs_lms_verifier, &hbs_lms_small_verifier};
    for (size_t i = 0; i < HBS_COUNT(verifiers); i++) {
        assert_int_equal(verify_child(PARENT, 5, false, verifiers[i]), HBS_OK);
        assert_int_equal(verify_child(PARENT, 99, false, verifiers[i]), HBS_INVALID);
        assert_int_equal(verify_child(PARENT, 99, true, verifiers[i]), HBS_INVALID);
        assert_int_equal(verify_child("LMS-GIMLI-H5-W1", 0xe0000505, false, verifiers[i]),
                         HBS_INVALID);
    }
}

static bool fail_to_read(void *context, size_t offset, uint8_t *out, size_t size) {
    (void)context, (void)offset;
    memset(out, 0, size);
    return false;
}

static void a_level_that_could_not_be_read_is_not_judged(void **state) {
    (void)state;
    test_key *key = test_key_open("HSS-SHA256-H5-W1-H5-W2", HBS_TRAVERSAL_NONE, 0);
    hbs_verify_request request = test_request(key);
    request.signature.read = fail_to_read;
    assert_int_equal(start_of(request, &hbs_lms_verifier), HBS_IO);
    assert_int_equal(start_of(request, &hbs_lms_small_verifier), HBS_IO);
    test_request_free(&request);
    test_key_close(key);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leaf_beyond_the_last_is_refused_before_any_root_is_compared),
        cmocka_unit_test(a_signed_child_key_must_still_be_of_a_standard_set),
        cmocka_unit_test(a_level_that_could_not_be_read_is_not_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
