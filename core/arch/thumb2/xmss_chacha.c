/* XMSS over ChaCha, as docs/reference/research-sets.md defines it. */
#include "arch/lists.h"

#ifdef HBS_ARCH_THUMB2
#include "arch/thumb2/chacha.h"
#include "arch/thumb2/hashes.h"
#include "hash/blake.h"
#include "hash/chacha.h"
#include "merkle/ltree.h"
#include "schemes/xmss/tweak.h"

#define BATCH 4
#define N ((size_t)32)

/* The counter and nonce of B, as little-endian words, for selector 0. */
static inline void pack_address(uint32_t tail[4], const hbs_tree *tree, uint32_t purpose,
                                uint32_t type, uint32_t place, uint32_t number) {
    uint64_t bytes = __builtin_bswap64(tree->number);
    tail[0] = purpose | (uint32_t)tree->layer << 8 | (uint32_t)bytes << 16;
    tail[1] = (uint32_t)(bytes >> 16);
    tail[2] = (uint32_t)(bytes >> 48) | 4 * type << 16 | place << 24;
    tail[3] = __builtin_bswap32(number);
}

/* `in` is n zero bytes, where the key goes, and then one or two values. */
static inline void keyed_hash(const hbs_tree *tree, uint8_t *out, uint32_t tail[4],
                              const uint8_t *in, size_t values) {
    uint8_t derived[3 * N];
    for (size_t selector = 0; selector <= values; selector++, tail[2] += 1 << 16) {
        hbs_chacha_stream_thumb2(derived + selector * N, tree->public_seed, tail, N);
    }
    hbs_chacha_sponge_thumb2(out, derived, in, in + (1 + values) * N);
}

static void advance_chains(const hbs_tree *tree, const hbs_chains *chains) {
    uint8_t in[2 * N] = {0};
    for (unsigned i = 0; i < chains->count; i++) {
        memcpy(in + N, chains->values + i * N, N);
        for (uint32_t step = chains->spans[i].from; step < chains->spans[i].to; step++) {
            uint32_t tail[4];
            pack_address(tail, tree, HBS_XMSS_DOMAIN_PRF, HBS_XMSS_TYPE_CHAIN, chains->first + i,
                         256 * chains->leaf + step);
            keyed_hash(tree, in + N, tail, in, 1);
        }
        memcpy(chains->values + i * N, in + N, N);
    }
    hbs_wipe(in + N, N);
}

static void hash_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                       unsigned count, const uint8_t *children) {
    uint32_t type = hbs_xmss_node_type(tree);
    uint8_t in[3 * N];
    memset(in, 0, N);
    for (unsigned i = 0; i < count; i++) {
        uint32_t tail[4];
        pack_address(tail, tree, HBS_XMSS_DOMAIN_PRF, type, height - 1,
                     256 * tree->key_pair + first + i);
        memcpy(in + N, children + 2 * i * N, 2 * N);
        keyed_hash(tree, out + i * N, tail, in, 2);
    }
}

static void derive_secrets(const hbs_tree *tree, const hbs_chains *chains) {
    for (unsigned i = 0; i < chains->count; i++) {
        uint32_t tail[4];
        pack_address(tail, tree, HBS_XMSS_DOMAIN_SECRET, HBS_XMSS_TYPE_CHAIN, chains->first + i,
                     256 * chains->leaf);
        hbs_chacha_stream_thumb2(chains->values + i * N, tree->secret_seed, tail, N);
    }
}

const hbs_kernels hbs_xmss_chacha_thumb2 = {
    .id = HBS_CHACHA,
    .batch = BATCH,
    .ltree_nodes = HBS_LTREE_NODES,
    .hash = &hbs_chacha_thumb2,
    .helpers = {&hbs_blake256, &hbs_chacha_block},
    .chains = advance_chains,
    .nodes = hash_nodes,
};
const hbs_sign_kernels hbs_xmss_chacha_thumb2_sign = {&hbs_xmss_chacha_thumb2, 1, derive_secrets,
                                                      hbs_xmss_leaves};
#endif
