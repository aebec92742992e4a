/* Stored parts save work, and never change a signature, whatever state they are in. */
#include "fixture.h"

#include "hbs_parts.h"

#include <stdlib.h>

#define MOST_LEVELS 3

typedef struct {
    test_key *key;
    hbs_subtree_store store;
    hbs_level_shape shape[MOST_LEVELS];
    uint8_t *tree[MOST_LEVELS];
    unsigned levels;
} shelf;

static uint8_t *subtree_on(const shelf *kept, unsigned level, uint32_t number) {
    return kept->tree[level] + (size_t)number * kept->shape[level].subtree_bytes;
}

static bool read_subtree(void *context, unsigned level, uint32_t number, uint8_t *out,
                         size_t size) {
    const shelf *kept = context;
    assert_true(level < kept->levels && number < kept->shape[level].subtrees);
    assert_int_equal(size, kept->shape[level].subtree_bytes);
    memcpy(out, subtree_on(kept, level, number), size);
    return true;
}

static shelf *shelf_open(const char *name, hbs_traversal traversal) {
    shelf *kept = calloc(1, sizeof *kept);
    kept->key = test_key_open(name, traversal, 0);
    kept->store = (hbs_subtree_store){read_subtree, kept};
    hbs_level_shape shape;
    while (hbs_level_of(&shape, &kept->key->params, kept->levels)) {
        kept->shape[kept->levels] = shape;
        kept->tree[kept->levels++] = calloc(shape.subtrees, shape.subtree_bytes);
    }
    assert_int_equal(hbs_signer_use_subtrees(&kept->key->signer, &kept->store), HBS_OK);
    return kept;
}

static void shelf_close(shelf *kept) {
    for (unsigned level = 0; level < kept->levels; level++) {
        free(kept->tree[level]);
    }
    test_key_close(kept->key);
    free(kept);
}

static void fill(shelf *kept, unsigned level, uint64_t index) {
    hbs_subtree_id name = {.index = hbs_index_from_u64(index), .level = level};
    for (name.number = kept->shape[level].subtrees; name.number-- > 0;) {
        assert_int_equal(hbs_subtree_make(&kept->key->signer, &name,
                                          subtree_on(kept, level, name.number),
                                          kept->shape[level].subtree_bytes),
                         HBS_OK);
    }
}

static hbs_status check(shelf *kept, unsigned level, uint64_t index, uint32_t number,
                        const uint8_t *subtree) {
    hbs_subtree_id name = {hbs_index_from_u64(index), level, number};
    return hbs_subtree_check(&kept->key->signer, &name, subtree, kept->shape[level].subtree_bytes);
}

/* Returns the leaves that it took. */
static unsigned long assert_signs_alike(shelf *kept, test_key *plain, uint64_t index) {
    kept->key->leaves = 0;
    assert_int_equal(test_key_sign(kept->key, index), HBS_OK);
    assert_int_equal(test_key_sign(plain, index), HBS_OK);
    assert_memory_equal(kept->key->signature, plain->signature, plain->signature_bytes);
    return kept->key->leaves;
}

static void stateful_keys_sign_alike_with_a_leaf_per_level(void **state) {
    (void)state;
    static const char *const names[] = {"LMS-SHA256_192-H10-W1", "HSS-SHA256-H5-W2-H5-W1-H5-W1",
                                        "XMSS-SHA2_7_192", "XMSSMT-SHA2_6/2_512"};
    for (size_t i = 0; i < HBS_COUNT(names); i++) {
        shelf *kept = shelf_open(names[i], i % 2 == 0 ? HBS_TRAVERSAL_NONE : HBS_TRAVERSAL_BDS);
        test_key *plain = test_key_open(names[i], HBS_TRAVERSAL_CACHE, 0);
        uint64_t count = UINT64_C(1) << hbs_total_height(&plain->params);
        const uint64_t indices[] = {0, 1, count / 3, count / 2 - 1, count / 2, count - 1};
        for (size_t j = 0; j < HBS_COUNT(indices); j++) {
            for (unsigned level = j > 0; level < kept->levels; level++) {
                fill(kept, level, indices[j]);
            }
            assert_true(assert_signs_alike(kept, plain, indices[j]) <= kept->levels);
        }
        test_key_assert_valid(kept->key);
        test_key_close(plain);
        shelf_close(kept);
    }
}

/* Its parts keep no leaves, so the path's lowest node comes from the seed. */
static void a_tall_tree_recomputes_only_below_its_floor(void **state) {
    (void)state;
    shelf *kept = shelf_open("SLH-DSA-SHA2-n16-h12-d1-a3-k4-w4", HBS_TRAVERSAL_NONE);
    test_key *plain = test_key_open("SLH-DSA-SHA2-n16-h12-d1-a3-k4-w4", HBS_TRAVERSAL_NONE, 0);
    fill(kept, 0, 0);
    unsigned long fors_leaves = 4 << 3, for_the_root = 2, for_the_path = 2;
    assert_int_equal(assert_signs_alike(kept, plain, 0), fors_leaves + for_the_root + for_the_path);
    test_key_close(plain);
    shelf_close(kept);
}

static void stateless_keys_use_subtrees_for_their_top_tree_alone(void **state) {
    (void)state;
    static const char *const names[] = {"SLH-DSA-SHA2-128f", "SPHINCS-256"};
    for (size_t i = 0; i < HBS_COUNT(names); i++) {
        shelf *kept = shelf_open(names[i], HBS_TRAVERSAL_NONE);
        test_key *plain = test_key_open(names[i], HBS_TRAVERSAL_NONE, 0);
        assert_int_equal(kept->levels, 1);
        fill(kept, 0, 0);
        unsigned long leaves = assert_signs_alike(kept, plain, 0);
        assert_int_equal(plain->leaves - leaves, 2 * ((1UL << kept->shape[0].height) - 1));
        test_key_close(plain);
        shelf_close(kept);
    }
}

static void a_subtree_fits_one_place_of_one_tree_of_one_key(void **state) {
    (void)state;
    shelf *kept = shelf_open("XMSSMT-SHA2_12/2_192", HBS_TRAVERSAL_NONE);
    fill(kept, 1, 0);
    uint8_t *subtree = subtree_on(kept, 1, 0);
    assert_int_equal(check(kept, 1, 63, 0, subtree), HBS_OK);
    assert_int_equal(check(kept, 1, 64, 0, subtree), HBS_INVALID);
    assert_int_equal(check(kept, 1, 0, 1, subtree), HBS_INVALID);
    assert_int_equal(check(kept, 0, 0, 0, subtree), HBS_INVALID);
    assert_int_equal(check(kept, 1, 0, 2, subtree), HBS_BAD_CALL);
    assert_int_equal(check(kept, 1, 4096, 0, subtree), HBS_EXHAUSTED);
    for (size_t i = 0; i < kept->shape[1].subtree_bytes; i++) {
        subtree[i] ^= 1;
        assert_int_equal(check(kept, 1, 0, 0, subtree), HBS_INVALID);
        subtree[i] ^= 1;
    }

    shelf *other = shelf_open("XMSSMT-SHA2_12/2_192+SIMPLE", HBS_TRAVERSAL_NONE);
    assert_int_equal(check(other, 1, 0, 0, subtree), HBS_INVALID);
    shelf_close(other);
    for (size_t byte = 0; byte < 72; byte += 48) { /* in SK_SEED, then in PUB_SEED */
        kept->key->seed[byte] ^= 1;
        assert_int_equal(hbs_signer_open(&kept->key->signer, &kept->key->request), HBS_OK);
        assert_int_equal(check(kept, 1, 0, 0, subtree), HBS_INVALID);
        kept->key->seed[byte] ^= 1;
    }
    shelf_close(kept);
}

static void stale_and_damaged_subtrees_cost_time_and_nothing_else(void **state) {
    (void)state;
    shelf *kept = shelf_open("HSS-SHA256-H10-W1-H5-W1", HBS_TRAVERSAL_NONE);
    test_key *plain = test_key_open("HSS-SHA256-H10-W1-H5-W1", HBS_TRAVERSAL_CACHE, 0);
    fill(kept, 0, 0);
    fill(kept, 1, 0);
    subtree_on(kept, 0, 7)[100] ^= 1;
    assert_int_equal(assert_signs_alike(kept, plain, 32), (1 + 32) + 32);
    test_key_close(plain);
    shelf_close(kept);
}

static void a_cancelled_subtree_has_no_tag(void **state) {
    (void)state;
    shelf *kept = shelf_open("LMS-SHA256-H5-W1", HBS_TRAVERSAL_NONE);
    hbs_subtree_id name = {0};
    kept->key->cancel_after = 8;
    assert_int_equal(
        hbs_subtree_make(&kept->key->signer, &name, kept->tree[0], kept->shape[0].subtree_bytes),
        HBS_CANCELLED);
    assert_int_equal(check(kept, 0, 0, 0, kept->tree[0]), HBS_INVALID);
    shelf_close(kept);
}

static bool equal_at(const uint8_t *a, const uint8_t *b, uint32_t offset, uint32_t size) {
    return memcmp(a + offset, b + offset, size) == 0;
}

static void a_level_changes_its_own_bytes_of_the_signature(void **state) {
    (void)state;
    static const char *const names[] = {"HSS-SHA256-H5-W1-H5-W2", "XMSSMT-SHA2_10/2_192"};
    for (size_t i = 0; i < HBS_COUNT(names); i++) {
        shelf *kept = shelf_open(names[i], HBS_TRAVERSAL_NONE);
        const hbs_level_shape *top = &kept->shape[0], *bottom = &kept->shape[1];
        const uint8_t *now = kept->key->signature;
        uint8_t *before = malloc(kept->key->signature_bytes);
        assert_int_equal(test_key_sign(kept->key, 0), HBS_OK);
        memcpy(before, now, kept->key->signature_bytes);

        assert_int_equal(test_key_sign(kept->key, 1), HBS_OK);
        uint32_t n = bottom->path_bytes / 5;
        assert_true(equal_at(before, now, top->one_time_offset, top->one_time_bytes));
        assert_true(equal_at(before, now, top->path_offset, top->path_bytes));
        assert_false(equal_at(before, now, bottom->one_time_offset, n));
        assert_false(equal_at(before, now, bottom->path_offset + n - 4, 4));
        assert_true(equal_at(before, now, bottom->path_offset + n, 4 * n));

        assert_int_equal(test_key_sign(kept->key, 32), HBS_OK);
        assert_false(equal_at(before, now, top->one_time_offset, n));
        assert_false(equal_at(before, now, top->path_offset + n - 4, 4));
        assert_true(equal_at(before, now, top->path_offset + n, 4 * n));
        free(before);
        shelf_close(kept);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stateful_keys_sign_alike_with_a_leaf_per_level),
        cmocka_unit_test(a_tall_tree_recomputes_only_below_its_floor),
        cmocka_unit_test(stateless_keys_use_subtrees_for_their_top_tree_alone),
        cmocka_unit_test(a_subtree_fits_one_place_of_one_tree_of_one_key),
        cmocka_unit_test(stale_and_damaged_subtrees_cost_time_and_nothing_else),
        cmocka_unit_test(a_cancelled_subtree_has_no_tag),
        cmocka_unit_test(a_level_changes_its_own_bytes_of_the_signature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
