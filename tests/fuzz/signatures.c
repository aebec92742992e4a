/* Nothing but a genuine signature is accepted, and nothing is read outside the input.
 *
 * An input is: the set, how to name it, the key's length in two bytes and the message's in one, and
 * then key, message and signature. */
#include "signatures.h"

#include "bench/sample.h"
#include "fuzz.h"

#include <stdlib.h>

enum {
    BY_FULL_NAME,
    BY_FAMILY,
    BY_KEY_ALONE,
    NAMINGS
};

static struct {
    fuzz_input key, signature;
} genuine[MOST_FUZZED_SETS];
static size_t set_count;

static const fuzz_input genuine_message = {test_message, sizeof test_message};

void fuzz_prepare(void) {
    for (; set_count < MOST_FUZZED_SETS && fuzzed_sets[set_count] != NULL; set_count++) {
        test_key *key = test_key_open(fuzzed_sets[set_count], HBS_TRAVERSAL_NONE, 0);
        if (hbs_is_stateful(&key->params)) {
            hbs_sample_skip_trees(&key->signer, 0);
        }
        assert_int_equal(test_key_sign(key, 13), HBS_OK);
        hbs_verify_request request = test_request(key);
        assert_int_equal(test_verify(&request), HBS_OK);
        fuzz_input public_key = {request.public_key, request.public_key_bytes};
        fuzz_input signature = {key->signature, key->signature_bytes};
        genuine[set_count].key = public_key;
        genuine[set_count].signature = signature;
        for (unsigned naming = 0; naming < NAMINGS; naming++) {
            uint8_t head[] = {(uint8_t)set_count, (uint8_t)naming, 0, 0, sizeof test_message};
            hbs_store16_be(head + 2, (unsigned)public_key.size);
            fuzz_input pieces[] = {{head, sizeof head}, public_key, genuine_message, signature};
            fuzz_seed(pieces, HBS_COUNT(pieces));
        }
        key->signature = NULL;
        free(request.work);
        test_key_close(key);
    }
}

/* With or without its first `prefix` bytes: one LMS tree is also an HSS key of one level. */
static bool is_framing_of(fuzz_input a, fuzz_input b, size_t prefix) {
    fuzz_input longer = a.size > b.size ? a : b, shorter = a.size > b.size ? b : a;
    return longer.size >= prefix &&
           fuzz_equal((fuzz_input){longer.bytes + prefix, longer.size - prefix}, shorter);
}

static bool is_genuine(fuzz_input key, fuzz_input message, fuzz_input signature, bool is_lms) {
    bool found = false;
    for (size_t i = 0; i < set_count; i++) {
        size_t prefix = is_lms && key.size != genuine[i].key.size ? 4 : 0;
        found = found || (is_framing_of(key, genuine[i].key, prefix) &&
                          is_framing_of(signature, genuine[i].signature, prefix));
    }
    return found && fuzz_equal(message, genuine_message);
}

/* LMS does not hash its root, which ends the key. So whatever root a signature leads to makes a
 * key for it, and the fuzzer can read that root from a comparison. That forges nothing. */
static bool has_new_lms_root(fuzz_input key) {
    const size_t least_root = 24;
    bool known = false;
    for (size_t i = 0; i < set_count; i++) {
        known = known ||
                memcmp(key.bytes + key.size - least_root,
                       genuine[i].key.bytes + genuine[i].key.size - least_root, least_root) == 0;
    }
    return !known;
}

static const char *name_for(const char *set, unsigned naming) {
    if (naming != BY_FAMILY) {
        return naming == BY_FULL_NAME ? set : NULL;
    }
    static const char *const words[] = {"lms", "hss", "xmss", "xmssmt"};
    hbs_params params;
    assert_int_equal(hbs_params_from_name(&params, set), HBS_OK);
    return params.family <= HBS_XMSSMT ? words[params.family - HBS_LMS] : set;
}

static void describe(fuzz_input key, const hbs_source *signature) {
    char name[HBS_NAME_BYTES];
    hbs_params set;
    hbs_index index;
    for (unsigned cursor = 0; hbs_next_key_set(&set, &cursor, key.bytes, key.size);) {
        hbs_params_name(name, &set);
    }
    for (unsigned cursor = 0; hbs_next_signature_set(&set, &index, &cursor, signature);) {
        hbs_params_name(name, &set);
        assert_int_equal(hbs_signature_bytes(&set), signature->size);
    }
}

static hbs_status verify(const hbs_verifier *verifier, hbs_verify_request request,
                         fuzz_input message) {
    request.verifier = verifier;
    request.work_bytes = hbs_verify_work_bytes(verifier, request.params);
    request.work = malloc(hbs_max(request.work_bytes, 1));
    hbs_status status = hbs_verify(&request, message.bytes, message.size);
    free(request.work);
    return status;
}

/* The small verifiers cover fewer sets, so they may refuse more, but never accept more. */
static bool is_valid(const hbs_verify_request *request, fuzz_input message) {
    unsigned family = request->params->family;
    const hbs_verifier *small = family <= HBS_HSS      ? &hbs_lms_small_verifier
                                : family <= HBS_XMSSMT ? &hbs_xmss_small_verifier
                                                       : &hbs_slh_small_verifier;
    const hbs_verifier *usual = hbs_verifier_for(request->params, HBS_KERNELS_TUNED);
    bool valid = verify(usual, *request, message) == HBS_OK;
    assert_true(verify(small, *request, message) != HBS_OK || valid);
    return valid;
}

void fuzz_one(fuzz_input *input) {
    const char *set = fuzzed_sets[fuzz_byte(input) % set_count];
    const char *name = name_for(set, fuzz_byte(input) % NAMINGS);
    size_t key_bytes = fuzz_byte(input);
    key_bytes = key_bytes << 8 | fuzz_byte(input);
    size_t message_bytes = fuzz_byte(input);
    fuzz_input key = fuzz_take(input, key_bytes), message = fuzz_take(input, message_bytes);
    fuzz_input signature = fuzz_take(input, SIZE_MAX);
    hbs_source source = hbs_memory_source(signature.bytes, signature.size);
    describe(key, &source);

    /* A C program may skip the catalog, so the verifier also gets the keys that it refuses. */
    hbs_params params;
    bool known = hbs_params_for_key(&params, name, key.bytes, key.size) == HBS_OK;
    if (!known) {
        assert_int_equal(hbs_params_from_name(&params, set), HBS_OK);
        params.from_key = name != set;
    }
    hbs_verify_request request = {.params = &params,
                                  .public_key = key.bytes,
                                  .public_key_bytes = key.size,
                                  .signature = source};
    bool valid = is_valid(&request, message);
    bool is_lms = params.family <= HBS_HSS;
    assert_true(!valid || is_genuine(key, message, signature, is_lms) ||
                (is_lms && has_new_lms_root(key)));

    hbs_index index;
    if (known && hbs_inspect(&params, &index, key.bytes, key.size, &source) == HBS_OK) {
        assert_int_equal(hbs_signature_bytes(&params), signature.size);
    } else {
        assert_false(known && valid);
    }
}
