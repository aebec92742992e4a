/* What the cmocka tests share: a key from a name, with every buffer of its exact size. */
#ifndef TESTS_CORE_FIXTURE_H
#define TESTS_CORE_FIXTURE_H

#include "hbs_catalog.h"
#include "util/bytes.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    hbs_params params;
    uint8_t seed[HBS_MAX_SEED_BYTES];
    hbs_signer_request request;
    hbs_signer signer;
    uint8_t *signature;
    size_t signature_bytes, written;
    uint64_t index;             /* what the store gives */
    unsigned long leaves;       /* made so far */
    unsigned long cancel_after; /* cancel when `leaves` reaches this */
} test_key;

extern const uint8_t test_message[40];

/* `extra` bytes of workspace beyond those of the traversal. */
test_key *test_key_open(const char *name, hbs_traversal traversal, size_t extra);
void test_key_close(test_key *key);

hbs_sink test_key_sink(test_key *key);
/* Deterministic, at key->index. */
hbs_sign_request test_key_request(test_key *key);

/* Signs test_message into key->signature. */
hbs_status test_key_sign(test_key *key, uint64_t index);

/* A request for the key's last signature. Free it with test_request_free. */
hbs_verify_request test_request(test_key *key);
void test_request_free(hbs_verify_request *request);

hbs_status test_verify(const hbs_verify_request *request);
void test_key_assert_valid(test_key *key);

#endif
