/* The signers of one hash, against the signer of their whole family. */
#include "fixture.h"

static const struct {
    const hbs_signing *signing;
    const char *set;
} cases[] = {
    {&hbs_lms_sha256_signing, "HSS-SHA256-H5-W1-SHA256_192-H5-W2"},
    {&hbs_lms_shake256_signing, "LMS-SHAKE256-H5-W1"},
    {&hbs_xmss_sha256_signing, "XMSS-SHA2_2_256"},
    {&hbs_xmss_sha512_signing, "XMSS-SHA2_2_512"},
    {&hbs_xmss_shake128_signing, "XMSS-SHAKE_2_256"},
    {&hbs_xmss_shake256_signing, "XMSS-SHAKE256_2_192"},
    {&hbs_slh_sha256_signing, "SLH-DSA-SHA2-n16-h2-d2-a3-k5-w16"},
    {&hbs_slh_sha512_signing, "SLH-DSA-SHA2-n24-h2-d2-a3-k5-w16"},
    {&hbs_slh_shake256_signing, "SLH-DSA-SHAKE-n16-h2-d2-a3-k5-w16"},
};

static hbs_status reopen_with(test_key *key, const hbs_signing *signing) {
    hbs_signer_close(&key->signer);
    key->request.signing = signing;
    return hbs_signer_open(&key->signer, &key->request);
}

static void each_gives_the_signature_that_its_family_gives(void **state) {
    (void)state;
    for (size_t i = 0; i < HBS_COUNT(cases); i++) {
        test_key *family = test_key_open(cases[i].set, HBS_TRAVERSAL_NONE, 0);
        test_key *key = test_key_open(cases[i].set, HBS_TRAVERSAL_NONE, 0);
        assert_int_equal(reopen_with(key, cases[i].signing), HBS_OK);
        assert_int_equal(test_key_sign(family, 1), HBS_OK);
        assert_int_equal(test_key_sign(key, 1), HBS_OK);
        assert_memory_equal(key->signature, family->signature, family->signature_bytes);
        test_key_assert_valid(key);
        test_key_close(family);
        test_key_close(key);
    }
}

static void each_refuses_the_sets_of_the_others(void **state) {
    (void)state;
    for (size_t i = 0; i < HBS_COUNT(cases); i++) {
        test_key *key = test_key_open(cases[i].set, HBS_TRAVERSAL_NONE, 0);
        for (size_t k = 0; k < HBS_COUNT(cases); k++) {
            assert_int_equal(reopen_with(key, cases[k].signing), k == i ? HBS_OK : HBS_UNSUPPORTED);
        }
        test_key_close(key);
    }
}

static void a_lower_level_of_another_hash_is_refused(void **state) {
    (void)state;
    test_key *key = test_key_open("HSS-SHA256-H5-W1-SHAKE256-H5-W1", HBS_TRAVERSAL_NONE, 0);
    assert_int_equal(reopen_with(key, &hbs_lms_sha256_signing), HBS_UNSUPPORTED);
    test_key_close(key);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gives_the_signature_that_its_family_gives),
        cmocka_unit_test(each_refuses_the_sets_of_the_others),
        cmocka_unit_test(a_lower_level_of_another_hash_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
