#include "schemes/sphincs256/tweak.h"

#include "hash/chacha.h"
#include "merkle/wots.h"

#define N ((size_t)HBS_S256_N)

/* A tree's `kind` is the pair of masks that its lowest parents use. */
#define FROM_FIRST_MASKS 0
#define ABOVE_LTREE_MASKS 7

/* HORST keys lie in a layer of their own, for the derivation of their seeds. */
#define HORST_LAYER HBS_S256_LAYERS

hbs_tree hbs_s256_layer_tree(const hbs_kernels *kernels) {
    return (hbs_tree){
        .kernels = kernels,
        .kind = ABOVE_LTREE_MASKS,
        .n = N,
        .height = HBS_S256_TREE_HEIGHT,
        .digit_bits = HBS_S256_DIGIT_BITS,
        .low_digit_first = true,
        .chains = HBS_S256_CHAINS,
    };
}

static hbs_ltree ltree_with(const hbs_tree *tree, uint8_t kind) {
    hbs_ltree ltree = {.tree = *tree};
    ltree.tree.kind = kind;
    return ltree;
}

hbs_tree hbs_s256_horst(const hbs_tree *bottom) {
    hbs_tree horst = *bottom;
    horst.layer = HORST_LAYER;
    horst.kind = FROM_FIRST_MASKS;
    horst.height = HBS_HORST_CUT;
    return horst;
}

hbs_ltree hbs_s256_horst_top(const hbs_tree *horst) {
    return ltree_with(horst, HBS_HORST_CUT);
}

void hbs_s256_begin_digest(const hbs_tree *tree, const uint8_t *randomizer) {
    const hbs_hash *hash = tree->kernels->helpers[HBS_S256_MESSAGE_HASH];
    void *state = hbs_outer_state(tree);
    hash->init(hash, state);
    hash->update(state, randomizer, N);
    hash->update(state, tree->public_seed, HBS_S256_PUBLIC_KEY_BYTES);
}

void hbs_s256_end_digest(const hbs_tree *tree, uint16_t opened[HBS_HORST_OPENED]) {
    uint8_t digest[2 * HBS_HORST_OPENED];
    tree->kernels->helpers[HBS_S256_MESSAGE_HASH]->final(hbs_outer_state(tree), digest,
                                                         sizeof digest);
    for (size_t i = 0; i < HBS_HORST_OPENED; i++) {
        opened[i] = (uint16_t)(digest[2 * i] | digest[2 * i + 1] << 8);
    }
}

static void hash_bytes(const hbs_tree *tree, uint8_t *out, const uint8_t *in, size_t size) {
    const hbs_hash *hash = tree->kernels->hash;
    void *state = hbs_inner_state(tree);
    hash->init(hash, state);
    hash->update(state, in, size);
    hash->final(state, out, N);
}

void hbs_s256_hash_value(const hbs_tree *tree, uint8_t *value) {
    hash_bytes(tree, value, value, N);
}

void hbs_s256_chains(const hbs_tree *tree, const hbs_chains *chains) {
    for (unsigned i = 0; i < chains->count; i++) {
        uint8_t *value = chains->values + i * N;
        for (unsigned step = chains->spans[i].from; step < chains->spans[i].to; step++) {
            hbs_xor(value, value, tree->public_seed + step * N, N);
            hbs_s256_hash_value(tree, value);
        }
    }
}

void hbs_s256_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                    unsigned count, const uint8_t *children) {
    (void)first;
    const uint8_t *masks = tree->public_seed + (tree->kind + height - 1) * 2 * N;
    for (unsigned i = 0; i < count; i++) {
        uint8_t masked[2 * N];
        hbs_xor(masked, children + i * sizeof masked, masks, sizeof masked);
        hash_bytes(tree, out + i * N, masked, sizeof masked);
    }
}

void hbs_s256_recover_leaf(const hbs_tree *tree, uint8_t *node, uint32_t leaf, hbs_reader *reader) {
    hbs_ltree ltree = ltree_with(tree, FROM_FIRST_MASKS);
    hbs_wots_recover(tree, leaf, node, reader, hbs_ltree_absorb, &ltree);
    if (reader->status == HBS_OK) {
        hbs_ltree_root(&ltree, node);
    }
}

void hbs_s256_derive_seed(const hbs_tree *tree, uint32_t leaf) {
    const hbs_hash *hash = tree->kernels->helpers[HBS_S256_SEED_HASH];
    void *state = hbs_inner_state(tree);
    uint8_t address[8];
    hbs_store64_le(address, tree->layer | tree->number << 4 | (uint64_t)leaf << 59);
    hash->init(hash, state);
    hash->update(state, tree->secret_seed, N);
    hash->update(state, address, sizeof address);
    hash->final(state, tree->key, N);
}

/* The secrets are the seed's ChaCha12 stream, two to a block. */
void hbs_s256_expand(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count) {
    const hbs_hash *stream = tree->kernels->helpers[HBS_S256_STREAM];
    void *state = hbs_inner_state(tree);
    uint8_t counter[16] = {0}, block[HBS_CHACHA_BLOCK_BYTES];
    hbs_store32_le(counter, first / 2);
    stream->init(stream, state);
    stream->update(state, tree->key, N);
    stream->update(state, counter, sizeof counter);
    stream->final(state, block, sizeof block);
    memcpy(out, block + first % 2 * N, count * N);
    hbs_wipe(block, sizeof block);
}

void hbs_s256_secrets(const hbs_tree *tree, const hbs_chains *chains) {
    if (chains->first == 0) {
        hbs_s256_derive_seed(tree, chains->leaf);
    }
    hbs_s256_expand(tree, chains->values, chains->first, chains->count);
}

void hbs_s256_leaves(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count) {
    for (unsigned i = 0; i < count; i++, out += N) {
        if (tree->layer == HORST_LAYER) {
            if (i % 2 == 0) {
                hbs_s256_expand(tree, out, first + i, count == 1 ? 1 : 2);
            }
            hbs_s256_hash_value(tree, out);
        } else {
            hbs_ltree ltree = ltree_with(tree, FROM_FIRST_MASKS);
            hbs_wots_ends(tree, first + i, hbs_ltree_absorb, &ltree);
            hbs_ltree_root(&ltree, out);
        }
    }
}
