#include "fixture.h"

#include <limits.h>
#include <stdlib.h>

#define TINY "SLH-DSA-SHA2-n24-h4-d2-a3-k5-w4"

static const char *const sets[] = {TINY, "SPHINCS+-SHAKE-n16-h3-d3-a2-k7-w4", "SPHINCS-256"};

static hbs_status sign_passes(test_key *key, size_t first_bytes, size_t second_bytes) {
    hbs_sink sink = test_key_sink(key);
    hbs_sign_request request = test_key_request(key);
    assert_int_equal(hbs_sign_init(&key->signer, &request), HBS_OK);
    hbs_sign_update(&key->signer, test_message, first_bytes);
    if (second_bytes != SIZE_MAX) {
        assert_true(hbs_sign_again(&key->signer));
        hbs_sign_update(&key->signer, test_message, second_bytes);
        assert_false(hbs_sign_again(&key->signer));
    }
    return hbs_sign_final(&key->signer, &sink);
}

static void nothing_is_written_unless_both_passes_agree(void **state) {
    (void)state;
    for (size_t i = 0; i < HBS_COUNT(sets); i++) {
        test_key *key = test_key_open(sets[i], HBS_TRAVERSAL_NONE, 0);
        assert_int_equal(sign_passes(key, 40, 39), HBS_MESSAGE_CHANGED);
        assert_int_equal(key->written, 0);
        assert_int_equal(sign_passes(key, 40, SIZE_MAX), HBS_BAD_CALL);
        assert_int_equal(key->written, 0);
        assert_int_equal(sign_passes(key, 40, 40), HBS_OK);
        test_key_assert_valid(key);
        test_key_close(key);
    }
}

/* Were a half-built root to be signed, a one-time key would sign a second message. */
static void a_cancelled_signature_is_a_prefix_of_the_true_one(void **state) {
    (void)state;
    for (size_t i = 0; i < HBS_COUNT(sets); i++) {
        test_key *whole = test_key_open(sets[i], HBS_TRAVERSAL_NONE, 0);
        assert_int_equal(test_key_sign(whole, 0), HBS_OK);
        /* SPHINCS-256 is slow: it gets a cut in each of its parts, and the others every cut. */
        unsigned long last = whole->leaves, some[] = {5, 3000, 70000, last - 200, last};
        bool many = last > 1000;
        for (unsigned long cut = 0; cut < (many ? HBS_COUNT(some) : last); cut++) {
            test_key *key = test_key_open(sets[i], HBS_TRAVERSAL_NONE, 0);
            key->cancel_after = many ? some[cut] : cut + 1;
            hbs_sink sink = test_key_sink(key);
            hbs_sign_request request = test_key_request(key);
            assert_int_equal(
                hbs_sign(&key->signer, &sink, &request, test_message, sizeof test_message),
                HBS_CANCELLED);
            assert_true(key->written < key->signature_bytes && key->leaves < key->cancel_after + 8);
            assert_memory_equal(key->signature, whole->signature, key->written);
            key->cancel_after = ULONG_MAX;
            if (!many || cut == 0) {
                assert_int_equal(test_key_sign(key, 0), HBS_OK);
                assert_memory_equal(key->signature, whole->signature, key->signature_bytes);
            }
            test_key_close(key);
        }
        test_key_close(whole);
    }
}

static bool no_entropy(void *context, uint8_t *out, size_t size) {
    (void)context;
    memset(out, 0, size);
    return false;
}

static void hedged_signing_fails_without_random_bytes(void **state) {
    (void)state;
    test_key *key = test_key_open(TINY, HBS_TRAVERSAL_NONE, 0);
    hbs_sink sink = test_key_sink(key);
    hbs_sign_request request = {0};
    assert_int_equal(hbs_sign(&key->signer, &sink, &request, test_message, 1), HBS_NO_RANDOM);
    request.random.fill = no_entropy;
    assert_int_equal(hbs_sign(&key->signer, &sink, &request, test_message, 1), HBS_NO_RANDOM);
    assert_int_equal(key->written, 0);
    test_key_close(key);
}

static void a_stored_root_is_checked_before_any_byte_leaves(void **state) {
    (void)state;
    test_key *key = test_key_open(TINY, HBS_TRAVERSAL_NONE, 0);
    assert_int_equal(hbs_signer_public_key(&key->signer, key->seed + 48, 48), HBS_OK);
    key->request.seed_bytes += 24;
    assert_int_equal(hbs_signer_open(&key->signer, &key->request), HBS_OK);
    assert_int_equal(test_key_sign(key, 0), HBS_OK);
    test_key_assert_valid(key);

    /* test_key_sign asserts that a failure wrote nothing. */
    key->params.slh.lg_w++;
    assert_int_equal(hbs_signer_open(&key->signer, &key->request), HBS_OK);
    assert_int_equal(test_key_sign(key, 0), HBS_WRONG_ROOT);
    assert_int_equal(test_key_sign(key, 0), HBS_WRONG_ROOT);
    test_key_close(key);
}

static void a_stateless_set_is_never_taken_from_the_key(void **state) {
    (void)state;
    for (size_t i = 0; i < HBS_COUNT(sets); i++) {
        test_key *key = test_key_open(sets[i], HBS_TRAVERSAL_NONE, 0);
        assert_int_equal(test_key_sign(key, 0), HBS_OK);
        hbs_verify_request request = test_request(key);
        key->params.from_key = true;
        assert_int_equal(test_verify(&request), HBS_UNSUPPORTED);
        test_request_free(&request);
        test_key_close(key);
    }
}

static void a_context_has_at_most_255_bytes_and_a_pre_hash_needs_room(void **state) {
    (void)state;
    static const uint8_t context[256];
    test_key *key = test_key_open(TINY, HBS_TRAVERSAL_NONE, 0);
    hbs_sink sink = test_key_sink(key);
    hbs_sign_request signing = {.deterministic = true,
                                .mode = {context, 256, &hbs_prehash_sha3_224, false}};
    assert_int_equal(hbs_sign(&key->signer, &sink, &signing, test_message, sizeof test_message),
                     HBS_CONTEXT_LENGTH);
    signing.mode.context_bytes = 255;
    assert_int_equal(hbs_sign(&key->signer, &sink, &signing, test_message, sizeof test_message),
                     HBS_OK);

    hbs_verify_request request = test_request(key);
    request.mode = signing.mode;
    assert_int_equal(test_verify(&request), HBS_WORKSPACE);
    request.work_bytes += HBS_PREHASH_WORK_BYTES;
    free(request.work);
    request.work = malloc(request.work_bytes);
    assert_int_equal(test_verify(&request), HBS_OK);
    request.mode.context_bytes = 256;
    assert_int_equal(test_verify(&request), HBS_CONTEXT_LENGTH);
    test_request_free(&request);
    test_key_close(key);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_written_unless_both_passes_agree),
        cmocka_unit_test(a_cancelled_signature_is_a_prefix_of_the_true_one),
        cmocka_unit_test(hedged_signing_fails_without_random_bytes),
        cmocka_unit_test(a_stored_root_is_checked_before_any_byte_leaves),
        cmocka_unit_test(a_stateless_set_is_never_taken_from_the_key),
        cmocka_unit_test(a_context_has_at_most_255_bytes_and_a_pre_hash_needs_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
