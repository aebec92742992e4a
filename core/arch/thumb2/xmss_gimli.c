/* XMSS over Gimli. A step of the simple forms hashes PUB_SEED || ADRS || value in eight
 * permutations, and the first three are the same for a whole tree. */
#include "arch/lists.h"

#ifdef HBS_ARCH_THUMB2
#include "arch/thumb2/hashes.h"
#include "arch/thumb2/words.h"
#include "merkle/ltree.h"
#include "schemes/xmss/tweak.h"

#define BATCH 4

static inline void absorb(uint32_t state[12], const uint32_t block[4]) {
    hbs_xor_words(state, block, 4);
    hbs_gimli_permute_thumb2(state);
}

/* Four of ADRS's big-endian words. */
static inline void absorb_address(uint32_t state[12], uint32_t a, uint32_t b, uint32_t c,
                                  uint32_t d) {
    absorb(state, (const uint32_t[]){__builtin_bswap32(a), __builtin_bswap32(b),
                                     __builtin_bswap32(c), __builtin_bswap32(d)});
}

static void advance_simple_chains(const hbs_tree *tree, const hbs_chains *chains) {
    static const uint32_t padding[4] = {0x1f, 0, 0, 0x80000000};
    uint32_t of_tree[12] = {0}, state[12], value[8];
    /* Keeps `value` in memory, where it is wiped. From registers, the permutation would spill
     * it. */
    __asm__ __volatile__("" : : "r"(value));
    memcpy(value, tree->public_seed, sizeof value);
    absorb(of_tree, value);
    absorb(of_tree, value + 4);
    absorb_address(of_tree, tree->layer, (uint32_t)(tree->number >> 32), (uint32_t)tree->number,
                   HBS_XMSS_TYPE_CHAIN);

    for (unsigned i = 0; i < chains->count; i++) {
        memcpy(value, chains->values + i * sizeof value, sizeof value);
        for (uint32_t step = chains->spans[i].from; step < chains->spans[i].to; step++) {
            hbs_copy_words(state, of_tree, 12);
            absorb_address(state, chains->leaf, chains->first + i, step, 0);
            absorb(state, value);
            absorb(state, value + 4);
            absorb(state, padding);
            hbs_copy_words(value, state, 4);
            hbs_gimli_permute_thumb2(state);
            hbs_copy_words(value + 4, state, 4);
        }
        memcpy(chains->values + i * sizeof value, value, sizeof value);
    }
    hbs_zero_words(state, 12);
    hbs_zero_words(value, 8);
}

static void any_chains(const hbs_tree *tree, const hbs_chains *chains) {
    bool robust = hbs_xmss_form_of(tree) == HBS_XMSS_ROBUST;
    (robust ? hbs_xmss_chains : advance_simple_chains)(tree, chains);
}

const hbs_kernels hbs_xmss_gimli_thumb2 = {
    .id = HBS_GIMLI,
    .batch = BATCH,
    .ltree_nodes = HBS_LTREE_NODES,
    .hash = &hbs_gimli_thumb2,
    .helpers = {&hbs_gimli_thumb2},
    .chains = any_chains,
    .nodes = hbs_xmss_nodes,
};
const hbs_sign_kernels hbs_xmss_gimli_thumb2_sign = {&hbs_xmss_gimli_thumb2, 1, hbs_xmss_secrets,
                                                     hbs_xmss_leaves};
#endif
