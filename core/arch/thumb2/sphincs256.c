/* SPHINCS-256's chains, nodes and secrets, straight from and to their bytes. */
#include "arch/lists.h"

#ifdef HBS_ARCH_THUMB2
#include "arch/thumb2/chacha.h"
#include "arch/thumb2/hashes.h"
#include "hash/blake.h"
#include "hash/chacha.h"
#include "schemes/sphincs256/tweak.h"

#define BATCH 8 /* even, since a block of the stream holds two secrets */
#define LANES 8
#define N ((size_t)HBS_S256_N)

static void advance_chains(const hbs_tree *tree, const hbs_chains *chains) {
    for (unsigned i = 0; i < chains->count; i++) {
        hbs_span span = chains->spans[i];
        if (span.from < span.to) {
            hbs_chacha_chain_thumb2(chains->values + i * N, tree->public_seed + span.from * N,
                                    tree->public_seed + span.to * N);
        }
    }
}

static void hash_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                       unsigned count, const uint8_t *children) {
    (void)first;
    const uint8_t *masks = tree->public_seed + (tree->kind + height - 1) * 2 * N;
    for (unsigned i = 0; i < count; i++, children += 2 * N) {
        hbs_chacha_sponge_thumb2(out + i * N, masks, children, children + 2 * N);
    }
}

/* Only a lone leaf starts in the middle of a block. */
static void expand(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count) {
    if (first % 2 == 1) {
        hbs_s256_expand(tree, out, first, 1);
    }
    for (unsigned i = first % 2; i < count; i += 2) {
        const uint32_t tail[4] = {(first + i) / 2};
        hbs_chacha_stream_thumb2(out + i * N, tree->key, tail, i + 1 < count ? 2 * N : N);
    }
}

static void derive_secrets(const hbs_tree *tree, const hbs_chains *chains) {
    if (chains->first == 0) {
        hbs_s256_derive_seed(tree, chains->leaf);
    }
    expand(tree, chains->values, chains->first, chains->count);
}

static void make_leaves(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count) {
    static const uint8_t no_mask[N];
    bool is_horst = tree->layer == HBS_S256_LAYERS;
    if (!is_horst) {
        hbs_s256_leaves(tree, out, first, count);
        return;
    }
    expand(tree, out, first, count);
    for (unsigned i = 0; i < count; i++) {
        hbs_chacha_chain_thumb2(out + i * N, no_mask, no_mask + N);
    }
}

const hbs_kernels hbs_s256_thumb2 = {
    .id = HBS_CHACHA,
    .batch = BATCH,
    .ltree_nodes = HBS_LTREE_NODES,
    .hash = &hbs_chacha_thumb2,
    .helpers = {&hbs_blake512, &hbs_blake256, &hbs_chacha_block},
    .chains = advance_chains,
    .nodes = hash_nodes,
};
const hbs_sign_kernels hbs_s256_thumb2_sign = {&hbs_s256_thumb2, LANES, derive_secrets,
                                               make_leaves};
#endif
