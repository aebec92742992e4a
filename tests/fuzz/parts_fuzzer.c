/* No stored cache changes a signature. An input is the set, the index, and a part for each level.
 */
#include "fuzz.h"
#include "hbs_parts.h"

#define INDICES 4
#define LEVELS 2

static const char *const sets[] = {"HSS-SHA256_192-H5-W1-H5-W1", "XMSSMT-SHA2_4/2_192+SIMPLE+PRE"};

/* Two in one lower tree and two in others, so that a part can be genuine and yet stale. */
static const uint64_t indices[][INDICES] = {{0, 31, 32, 1023}, {0, 3, 4, 15}};

static struct {
    test_key *key;
    uint8_t subtrees[LEVELS][HBS_MAX_SUBTREE_BYTES];
    size_t subtree_bytes[LEVELS];
} genuine[HBS_COUNT(sets)][INDICES];

void fuzz_prepare(void) {
    for (size_t set = 0; set < HBS_COUNT(sets); set++) {
        for (size_t i = 0; i < INDICES; i++) {
            test_key *key = genuine[set][i].key = test_key_open(sets[set], HBS_TRAVERSAL_NONE, 0);
            uint8_t head[] = {(uint8_t)set, (uint8_t)i};
            fuzz_input pieces[1 + LEVELS] = {{head, sizeof head}};
            for (unsigned level = 0; level < LEVELS; level++) {
                hbs_level_shape shape;
                assert_true(hbs_level_of(&shape, &key->params, level) && shape.subtrees == 1);
                hbs_subtree_id name = {hbs_index_from_u64(indices[set][i]), level, 0};
                uint8_t *subtree = genuine[set][i].subtrees[level];
                assert_int_equal(
                    hbs_subtree_make(&key->signer, &name, subtree, shape.subtree_bytes), HBS_OK);
                genuine[set][i].subtree_bytes[level] = shape.subtree_bytes;
                pieces[1 + level] = (fuzz_input){subtree, shape.subtree_bytes};
            }
            assert_int_equal(test_key_sign(key, indices[set][i]), HBS_OK);
            fuzz_seed(pieces, HBS_COUNT(pieces));
        }
    }
}

static bool read_subtree(void *context, unsigned level, uint32_t number, uint8_t *out,
                         size_t size) {
    const fuzz_input *subtree = (const fuzz_input *)context + level;
    assert_true(level < LEVELS && number == 0);
    memcpy(out, subtree->bytes, hbs_min(size, subtree->size));
    return size == subtree->size;
}

void fuzz_one(fuzz_input *input) {
    size_t set = fuzz_byte(input) % HBS_COUNT(sets), i = fuzz_byte(input) % INDICES;
    test_key *key = test_key_open(sets[set], HBS_TRAVERSAL_NONE, 0);
    fuzz_input subtrees[LEVELS];
    for (unsigned level = 0; level < LEVELS; level++) {
        fuzz_input made = {genuine[set][i].subtrees[level], genuine[set][i].subtree_bytes[level]};
        fuzz_input subtree = subtrees[level] = fuzz_take(input, made.size);
        hbs_subtree_id name = {hbs_index_from_u64(indices[set][i]), level, 0};
        assert_int_equal(hbs_subtree_check(&key->signer, &name, subtree.bytes, subtree.size) ==
                             HBS_OK,
                         fuzz_equal(subtree, made));
    }
    hbs_subtree_store store = {read_subtree, subtrees};
    assert_int_equal(hbs_signer_use_subtrees(&key->signer, &store), HBS_OK);
    assert_int_equal(test_key_sign(key, indices[set][i]), HBS_OK);
    assert_memory_equal(key->signature, genuine[set][i].key->signature, key->signature_bytes);
    test_key_close(key);
}
