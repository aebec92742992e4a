#include "fixture.h"

#include "schemes/signing.h"

#include <limits.h>
#include <stdlib.h>

#define ONE_TREE "LMS-SHA256_192-H5-W1"
#define TWO_LEVELS "HSS-SHA256_192-H5-W1-H5-W1"

/* A stride, which `make test-all` makes 1. */
static size_t unless_slow(size_t stride) {
    return getenv("LEAFSIGN_SLOW") == NULL ? stride : 1;
}

static void assert_signs(test_key *key, uint64_t index) {
    assert_int_equal(test_key_sign(key, index), HBS_OK);
    test_key_assert_valid(key);
}

/* One signer per traversal goes on from leaf to leaf. Another is opened anew for each signature. */
static void sign_through(const char *name, uint64_t reload_every) {
    test_key *keys[] = {
        test_key_open(name, HBS_TRAVERSAL_CACHE, 0),
        test_key_open(name, HBS_TRAVERSAL_NONE, 0),
        test_key_open(name, HBS_TRAVERSAL_BDS, 0),
        test_key_open(name, HBS_TRAVERSAL_BDS, 1000),
    };
    uint64_t count = UINT64_C(1) << hbs_total_height(&keys[0]->params);
    for (uint64_t index = 0; index < count; index++) {
        assert_signs(keys[0], index);
        for (size_t i = 1; i < HBS_COUNT(keys); i++) {
            assert_int_equal(test_key_sign(keys[i], index), HBS_OK);
            assert_memory_equal(keys[i]->signature, keys[0]->signature, keys[0]->signature_bytes);
        }
        for (hbs_traversal kind = 0; index % reload_every == 0 && kind <= HBS_TRAVERSAL_CACHE;
             kind++) {
            test_key *reloaded = test_key_open(name, kind, 0);
            assert_int_equal(test_key_sign(reloaded, index), HBS_OK);
            assert_memory_equal(reloaded->signature, keys[0]->signature, keys[0]->signature_bytes);
            test_key_close(reloaded);
        }
    }
    for (size_t i = 0; i < HBS_COUNT(keys); i++) {
        assert_int_equal(test_key_sign(keys[i], count), HBS_EXHAUSTED);
        assert_int_equal(test_key_sign(keys[i], UINT64_MAX), HBS_EXHAUSTED);
        test_key_close(keys[i]);
    }
}

static void every_traversal_gives_the_same_signature_at_every_leaf(void **state) {
    (void)state;
    sign_through(ONE_TREE, 1);
    sign_through("XMSS-SHA2_5_192+SIMPLE", 1);
    sign_through("XMSSMT-SHA2_6/3_192+SIMPLE", 1);
    sign_through("XMSSMT-SHA2_4/2_192", 1);
    /* Of 1,024 leaves, 31 meets every bottom leaf and every top leaf, and the last. */
    sign_through(TWO_LEVELS, unless_slow(31));
}

static void a_signer_refuses_an_index_that_is_not_above_the_last(void **state) {
    (void)state;
    test_key *key = test_key_open(ONE_TREE, HBS_TRAVERSAL_BDS, 0);
    assert_signs(key, 0);
    assert_int_equal(test_key_sign(key, 0), HBS_INDEX_USED);
    assert_signs(key, 7);
    assert_int_equal(test_key_sign(key, 6), HBS_INDEX_USED);
    assert_int_equal(test_key_sign(key, 32), HBS_EXHAUSTED);
    assert_signs(key, 8);
    test_key_close(key);
}

static bool fail_to_reserve(void *context, hbs_index *index) {
    (void)context;
    *index = hbs_index_from_u64(0);
    return false;
}

static void nothing_is_written_without_a_reserved_index(void **state) {
    (void)state;
    test_key *key = test_key_open(TWO_LEVELS, HBS_TRAVERSAL_NONE, 0);
    hbs_sink sink = test_key_sink(key);
    hbs_sign_request broken = {.store = {.reserve = fail_to_reserve}};
    assert_int_equal(hbs_sign_final(&key->signer, &sink), HBS_BAD_CALL);
    assert_int_equal(hbs_sign(&key->signer, &sink, &broken, test_message, 1), HBS_IO);

    /* Not even under an index that an abandoned message had reserved. */
    hbs_sign_request request = test_key_request(key);
    assert_int_equal(hbs_sign_init(&key->signer, &request), HBS_OK);
    assert_int_equal(hbs_sign(&key->signer, &sink, &broken, test_message, 1), HBS_IO);
    assert_int_equal(key->written, 0);
    test_key_close(key);
}

static void one_reservation_gives_one_signature(void **state) {
    (void)state;
    test_key *key = test_key_open(ONE_TREE, HBS_TRAVERSAL_NONE, 0);
    assert_signs(key, 3);
    hbs_sink sink = test_key_sink(key);
    hbs_sign_update(&key->signer, test_message, 1);
    assert_int_equal(hbs_sign_final(&key->signer, &sink), HBS_BAD_CALL);
    assert_int_equal(key->written, 0);
    test_key_close(key);
}

static void a_sink_or_store_without_its_function_is_a_bad_call(void **state) {
    (void)state;
    test_key *key = test_key_open(ONE_TREE, HBS_TRAVERSAL_NONE, 0);
    hbs_sink sink = test_key_sink(key), no_sink = {0};
    hbs_sign_request request = test_key_request(key), no_store = {0};
    assert_int_equal(hbs_sign(&key->signer, &sink, &no_store, test_message, 1), HBS_BAD_CALL);
    assert_int_equal(hbs_sign(&key->signer, &no_sink, &request, test_message, 1), HBS_BAD_CALL);
    assert_int_equal(hbs_sign_init(&key->signer, &request), HBS_OK); /* so index 0 was not spent */
    assert_int_equal(hbs_sign_final(&key->signer, &no_sink), HBS_BAD_CALL);
    test_key_close(key);
}

static void the_leaf_cannot_be_moved_during_a_message(void **state) {
    (void)state;
    test_key *key = test_key_open(ONE_TREE, HBS_TRAVERSAL_NONE, 0);
    assert_signs(key, 3);
    hbs_sign_request request = test_key_request(key);
    hbs_index used = hbs_index_from_u64(key->index++);
    assert_int_equal(hbs_sign_init(&key->signer, &request), HBS_OK);
    assert_int_equal(hbs_signer_load(&key->signer, &used), HBS_BAD_CALL);
    test_key_close(key);
}

static bool write_until_spent(void *context, const uint8_t *bytes, size_t size) {
    (void)bytes;
    (void)size;
    return --*(int *)context >= 0;
}

static void a_failed_write_ends_the_signature_and_spends_the_index(void **state) {
    (void)state;
    test_key *key = test_key_open(TWO_LEVELS, HBS_TRAVERSAL_CACHE, 0);
    hbs_sign_request request = test_key_request(key);
    for (int allowed = 0;; allowed++, key->index++) {
        int left = allowed;
        hbs_sink sink = {.write = write_until_spent, .context = &left};
        hbs_status status = hbs_sign(&key->signer, &sink, &request, test_message, 1);
        assert_int_equal(test_key_sign(key, key->index), HBS_INDEX_USED);
        if (status == HBS_OK) {
            assert_int_equal(left, 0);
            break;
        }
        assert_int_equal(status, HBS_IO);
        assert_int_equal(left, -1);
    }
    test_key_close(key);
}

static void stream_at_every_split(const char *name, hbs_mode mode, size_t stride) {
    test_key *whole = test_key_open(name, HBS_TRAVERSAL_CACHE, 0);
    test_key *streamed = test_key_open(name, HBS_TRAVERSAL_CACHE, 0);
    hbs_sign_request at_once = test_key_request(whole), in_parts = test_key_request(streamed);
    at_once.mode = in_parts.mode = mode;
    for (size_t split = 0; split <= sizeof test_message; split += stride) {
        hbs_sink sink = test_key_sink(streamed);
        whole->index = streamed->index = split;
        hbs_sign_init(&streamed->signer, &in_parts);
        do {
            hbs_sign_update(&streamed->signer, test_message, split);
            hbs_sign_update(&streamed->signer, test_message + split, sizeof test_message - split);
        } while (hbs_sign_again(&streamed->signer));
        assert_int_equal(hbs_sign_final(&streamed->signer, &sink), HBS_OK);
        sink = test_key_sink(whole);
        assert_int_equal(
            hbs_sign(&whole->signer, &sink, &at_once, test_message, sizeof test_message), HBS_OK);
        assert_memory_equal(streamed->signature, whole->signature, whole->signature_bytes);
    }
    test_key_close(whole);
    test_key_close(streamed);
}

static void a_streamed_message_gives_the_same_signature(void **state) {
    (void)state;
    const hbs_mode plain = {0}, prehashed = {test_message, 5, &hbs_prehash_shake_256, false};
    stream_at_every_split(TWO_LEVELS, plain, 1);
    stream_at_every_split("XMSSMT-CHACHA_6/2_256", plain, 1);
    stream_at_every_split("SLH-DSA-SHA2-n24-h2-d2-a3-k5-w4", plain, 1);
    stream_at_every_split("SLH-DSA-SHAKE-n16-h2-d2-a3-k5-w4", prehashed, 1);
    stream_at_every_split("SPHINCS-256", plain, unless_slow(33));
}

/* A half-built child whose root got signed would make the parent's leaf sign twice. */
static void a_cancelled_signer_resumes_with_the_right_signatures(void **state) {
    (void)state;
    test_key *reference = test_key_open(TWO_LEVELS, HBS_TRAVERSAL_NONE, 0);
    assert_signs(reference, 33);
    for (unsigned long cancel_after = 1; cancel_after <= 64; cancel_after += 7) {
        test_key *key = test_key_open(TWO_LEVELS, HBS_TRAVERSAL_BDS, 0);
        key->cancel_after = cancel_after;
        assert_int_equal(test_key_sign(key, 32), HBS_CANCELLED);
        /* It stops after the batch of leaves in hand. */
        unsigned lanes = hbs_signing_kernels(key->request.signing, HBS_SHA256)->lanes;
        assert_int_equal(key->leaves, (cancel_after + lanes - 1) / lanes * lanes);
        key->cancel_after = ULONG_MAX;
        assert_int_equal(test_key_sign(key, 33), HBS_OK);
        assert_memory_equal(key->signature, reference->signature, key->signature_bytes);
        test_key_close(key);
    }
    test_key_close(reference);
}

static void a_bad_request_opens_no_signer(void **state) {
    (void)state;
    test_key *key = test_key_open(ONE_TREE, HBS_TRAVERSAL_NONE, 0);
    hbs_signer_request request = key->request;
    request.work_bytes--;
    assert_int_equal(hbs_signer_open(&key->signer, &request), HBS_WORKSPACE);
    assert_int_equal(test_key_sign(key, 0), HBS_WORKSPACE);
    request = key->request;
    request.seed_bytes++;
    assert_int_equal(hbs_signer_open(&key->signer, &request), HBS_BAD_CALL);
    key->params.lms.level[0].h = 6;
    assert_int_equal(hbs_signer_open(&key->signer, &key->request), HBS_LMS_HEIGHT);
    assert_int_equal(hbs_sign_work_bytes(request.signing, &key->params, HBS_TRAVERSAL_BDS), 0);
    assert_int_equal(hbs_signature_bytes(&key->params), 0);
    test_key_close(key);
}

static void closing_wipes_the_workspace(void **state) {
    (void)state;
    test_key *key = test_key_open(TWO_LEVELS, HBS_TRAVERSAL_BDS, 0);
    assert_signs(key, 5);
    hbs_signer_close(&key->signer);
    for (size_t i = 0; i < key->request.work_bytes; i++) {
        assert_int_equal(((uint8_t *)key->request.work)[i], 0);
    }
    assert_int_equal(test_key_sign(key, 6), HBS_BAD_CALL);
    test_key_close(key);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_traversal_gives_the_same_signature_at_every_leaf),
        cmocka_unit_test(a_signer_refuses_an_index_that_is_not_above_the_last),
        cmocka_unit_test(nothing_is_written_without_a_reserved_index),
        cmocka_unit_test(one_reservation_gives_one_signature),
        cmocka_unit_test(a_sink_or_store_without_its_function_is_a_bad_call),
        cmocka_unit_test(the_leaf_cannot_be_moved_during_a_message),
        cmocka_unit_test(a_failed_write_ends_the_signature_and_spends_the_index),
        cmocka_unit_test(a_streamed_message_gives_the_same_signature),
        cmocka_unit_test(a_cancelled_signer_resumes_with_the_right_signatures),
        cmocka_unit_test(a_bad_request_opens_no_signer),
        cmocka_unit_test(closing_wipes_the_workspace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
