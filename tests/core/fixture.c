#include "fixture.h"

#include "bench/sample.h"

#include <limits.h>
#include <stdlib.h>

const uint8_t test_message[40] = "Forty bytes of a message, to be signed.";

static bool count_leaves(void *context, uint32_t leaves) {
    test_key *key = context;
    key->leaves += leaves;
    return key->leaves < key->cancel_after;
}

test_key *test_key_open(const char *name, hbs_traversal traversal, size_t extra) {
    test_key *key = calloc(1, sizeof *key);
    assert_int_equal(hbs_params_from_name(&key->params, name), HBS_OK);
    hbs_sample_bytes(key->seed, sizeof key->seed, 't', 0);
    const hbs_signing *signing = hbs_signing_for(&key->params, HBS_KERNELS_TUNED);
    size_t work_bytes = hbs_sign_work_bytes(signing, &key->params, traversal) + extra;
    key->request = (hbs_signer_request){
        .signing = signing,
        .params = &key->params,
        .seed = key->seed,
        .seed_bytes = hbs_seed_bytes(&key->params),
        .progress = {.report = count_leaves, .context = key},
        .work = memset(malloc(work_bytes), 0xa5, work_bytes),
        .work_bytes = work_bytes,
    };
    key->signature_bytes = hbs_signature_bytes(&key->params);
    key->signature = malloc(key->signature_bytes);
    key->cancel_after = ULONG_MAX;
    assert_int_equal(hbs_signer_open(&key->signer, &key->request), HBS_OK);
    return key;
}

void test_key_close(test_key *key) {
    hbs_signer_close(&key->signer);
    free(key->request.work);
    free(key->signature);
    free(key);
}

static bool write_signature(void *context, const uint8_t *bytes, size_t size) {
    test_key *key = context;
    memcpy(key->signature + key->written, bytes, size);
    key->written += size;
    return true;
}

hbs_sink test_key_sink(test_key *key) {
    key->written = 0;
    return (hbs_sink){.write = write_signature, .context = key};
}

static bool reserve(void *context, hbs_index *index) {
    *index = hbs_index_from_u64(((test_key *)context)->index);
    return true;
}

hbs_sign_request test_key_request(test_key *key) {
    return (hbs_sign_request){.store = {reserve, key}, .deterministic = true};
}

hbs_status test_key_sign(test_key *key, uint64_t index) {
    hbs_sink sink = test_key_sink(key);
    hbs_sign_request request = test_key_request(key);
    key->index = index;
    hbs_status status = hbs_sign(&key->signer, &sink, &request, test_message, sizeof test_message);
    assert_int_equal(key->written, status == HBS_OK ? key->signature_bytes : 0);
    return status;
}

hbs_verify_request test_request(test_key *key) {
    const hbs_verifier *verifier = hbs_verifier_for(&key->params, HBS_KERNELS_TUNED);
    size_t key_bytes = hbs_public_key_bytes(&key->params);
    size_t work_bytes = hbs_verify_work_bytes(verifier, &key->params);
    uint8_t *public_key = malloc(key_bytes);
    assert_int_equal(hbs_signer_public_key(&key->signer, public_key, key_bytes), HBS_OK);
    return (hbs_verify_request){
        .verifier = verifier,
        .params = &key->params,
        .public_key = public_key,
        .public_key_bytes = key_bytes,
        .signature = hbs_memory_source(key->signature, key->signature_bytes),
        .work = malloc(work_bytes),
        .work_bytes = work_bytes,
    };
}

void test_request_free(hbs_verify_request *request) {
    free((void *)request->public_key);
    free(request->work);
}

hbs_status test_verify(const hbs_verify_request *request) {
    return hbs_verify(request, test_message, sizeof test_message);
}

void test_key_assert_valid(test_key *key) {
    hbs_verify_request request = test_request(key);
    assert_int_equal(test_verify(&request), HBS_OK);
    test_request_free(&request);
}
