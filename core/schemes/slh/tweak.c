#include "schemes/slh/tweak.h"

#include "merkle/wots.h"

/* The words of ADRS after layer and tree. */
typedef struct {
    uint32_t type, key_pair;
    uint32_t place;    /* the chain, or the node's height */
    uint32_t position; /* the step, or the node's index */
} address;

void hbs_slh_place(hbs_tree *tree, hbs_slh_key *HBS_NO_MEMMOVE key, hbs_arena *arena,
                   const hbs_kernels *kernels, const hbs_params *params) {
    const hbs_slh_params *slh = &params->slh;
    *key = (hbs_slh_key){.params = *slh, .fips = params->family == HBS_SLH_DSA};
    key->seeded = key->seeded_big = hbs_arena_take(arena, kernels->hash->state_bytes);
    if (kernels->id == HBS_SHA512) {
        key->seeded_big = hbs_arena_take(arena, kernels->helpers[HBS_SLH_BIG_HASH]->state_bytes);
    }
    key->public_key = hbs_arena_take(arena, 2 * (size_t)slh->n);
    key->digest = hbs_arena_take(arena, hbs_slh_digest_bytes(slh));
    *tree = (hbs_tree){
        .kernels = kernels,
        .public_seed = key->public_key,
        .key = key,
        .kind = HBS_SLH_TREE,
        .n = slh->n,
        .height = (uint8_t)hbs_slh_tree_height(slh),
        .digit_bits = slh->lg_w,
        .chains = (uint16_t)hbs_wots_chains(slh->n, slh->lg_w),
    };
}

static void seed_state(const hbs_tree *tree, const hbs_hash *hash, void *state) {
    static const uint8_t zeros[8];
    bool padded = hbs_slh_key_of(tree)->params.hash == HBS_SHA256;
    hash->init(hash, state);
    hash->update(state, tree->public_seed, tree->n);
    for (size_t filled = tree->n; padded && filled < hash->block_bytes; filled += sizeof zeros) {
        hash->update(state, zeros, sizeof zeros);
    }
}

void hbs_slh_prepare(const hbs_tree *tree) {
    const hbs_slh_key *key = hbs_slh_key_of(tree);
    seed_state(tree, tree->kernels->hash, key->seeded);
    if (key->seeded_big != key->seeded) {
        seed_state(tree, hbs_slh_big(tree), key->seeded_big);
    }
}

hbs_tree hbs_slh_fors(const hbs_tree *tree, uint32_t leaf) {
    hbs_tree fors = *tree;
    fors.kind = HBS_SLH_FORS_TREE;
    fors.key_pair = leaf;
    fors.height = hbs_slh_key_of(tree)->params.a;
    return fors;
}

/* Takes in PK.seed and the address, which the SHA2 sets compress to 22 bytes. */
static const hbs_hash *begin(const hbs_tree *tree, void *state, bool big, const address *at) {
    const hbs_slh_key *key = hbs_slh_key_of(tree);
    const hbs_hash *hash = big ? hbs_slh_big(tree) : tree->kernels->hash;
    size_t size = hbs_slh_address_bytes(&key->params);
    uint8_t bytes[32] = {0};
    bool compressed = size < sizeof bytes;
    bytes[compressed ? 0 : 3] = tree->layer;
    hbs_store64_be(bytes + (compressed ? 1 : 8), tree->number);
    bytes[size - 13] = (uint8_t)at->type;
    hbs_store32_be(bytes + size - 12, at->key_pair);
    hbs_store32_be(bytes + size - 8, at->place);
    hbs_store32_be(bytes + size - 4, at->position);
    memcpy(state, big ? key->seeded_big : key->seeded, hash->state_bytes);
    hash->update(state, bytes, size);
    return hash;
}

/* F or PRF of one value, or H of two. */
static void tweaked_hash(const hbs_tree *tree, uint8_t *out, address at, const uint8_t *in,
                         unsigned values) {
    void *state = hbs_inner_state(tree);
    const hbs_hash *hash = begin(tree, state, values > 1, &at);
    hash->update(state, in, values * tree->n);
    hash->final(state, out, tree->n);
}

void hbs_slh_begin_list(const hbs_tree *tree, unsigned type, uint32_t leaf) {
    begin(tree, hbs_outer_state(tree), true, &(address){.type = type, .key_pair = leaf});
}

void hbs_slh_chains(const hbs_tree *tree, const hbs_chains *chains) {
    for (unsigned i = 0; i < chains->count; i++) {
        uint8_t *value = chains->values + i * tree->n;
        for (uint32_t step = chains->spans[i].from; step < chains->spans[i].to; step++) {
            address at = {HBS_SLH_WOTS_HASH, chains->leaf, chains->first + i, step};
            tweaked_hash(tree, value, at, value, 1);
        }
    }
}

void hbs_slh_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                   unsigned count, const uint8_t *children) {
    for (unsigned i = 0; i < count; i++) {
        address at = {tree->kind, tree->key_pair, height, first + i};
        tweaked_hash(tree, out + i * tree->n, at, children + 2 * i * tree->n, 2);
    }
}

void hbs_slh_secrets(const hbs_tree *tree, const hbs_chains *chains) {
    for (unsigned i = 0; i < chains->count; i++) {
        address at = {HBS_SLH_WOTS_PRF, chains->leaf, chains->first + i, 0};
        tweaked_hash(tree, chains->values + i * tree->n, at, tree->secret_seed, 1);
    }
}

void hbs_slh_fors_secret(const hbs_tree *fors, uint8_t *out, uint32_t index) {
    tweaked_hash(fors, out, (address){HBS_SLH_FORS_PRF, fors->key_pair, 0, index},
                 fors->secret_seed, 1);
}

void hbs_slh_fors_leaf(const hbs_tree *fors, uint8_t *node, uint32_t index) {
    tweaked_hash(fors, node, (address){HBS_SLH_FORS_TREE, fors->key_pair, 0, index}, node, 1);
}

void hbs_slh_leaves(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count) {
    for (uint32_t leaf = first; leaf < first + count; leaf++, out += tree->n) {
        if (tree->kind == HBS_SLH_FORS_TREE) {
            hbs_slh_fors_secret(tree, out, leaf);
            hbs_slh_fors_leaf(tree, out, leaf);
        } else {
            hbs_slh_begin_list(tree, HBS_SLH_WOTS_PK, leaf);
            hbs_wots_ends(tree, leaf, hbs_slh_big(tree)->update, hbs_outer_state(tree));
            hbs_slh_big(tree)->final(hbs_outer_state(tree), out, tree->n);
        }
    }
}
