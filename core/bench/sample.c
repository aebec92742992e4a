#include "bench/sample.h"

#include "hash/keccak1600.h"
#include "merkle/stateless.h"
#include "schemes/sphincs256/params.h"
#include "util/index.h"

#define QUICK_SEARCH_BITS 17U
#define MOST_REAL_LEVELS 4

void hbs_sample_bytes(uint8_t *out, size_t size, char purpose, uint32_t number) {
    static const uint8_t label[] = "leafsign benchmark";
    uint8_t suffix[5] = {(uint8_t)purpose};
    hbs_keccak_state state;
    hbs_store32_be(suffix + 1, number);
    hbs_shake256.init(&hbs_shake256, &state);
    hbs_shake256.update(&state, label, sizeof label - 1);
    hbs_shake256.update(&state, suffix, sizeof suffix);
    hbs_shake256.final(&state, out, size);
}

hbs_index hbs_sample_index(unsigned height, uint32_t number) {
    hbs_index random, index = {{0}};
    hbs_sample_bytes(random.bytes, sizeof random.bytes, 'i', number);
    while (height-- > 0) {
        hbs_index_append(&index, hbs_index_bits(&random, height, 1), 1);
    }
    return index;
}

static bool holds_opened_leaf(const hbs_builder *builder, unsigned height, uint32_t index) {
    for (size_t i = 0; builder->opened != NULL && i < HBS_HORST_OPENED; i++) {
        if ((uint32_t)builder->opened[i] >> height == index) {
            return true;
        }
    }
    return false;
}

/* Under a tall top tree, the search would take millions of tries to hit one leaf. So the lowest few
 * levels there are real, and any leaf under them will do. */
static unsigned real_levels(const hbs_stateless *key) {
    return key->top.height <= QUICK_SEARCH_BITS
               ? 0
               : (unsigned)hbs_min(key->top.height - QUICK_SEARCH_BITS, MOST_REAL_LEVELS);
}

/* HORST opens many leaves of one tree, whose paths must agree where they meet.
 * NOLINTNEXTLINE(misc-no-recursion): at most ten deep */
static void sparse_node(hbs_builder *builder, const hbs_tree *tree, uint8_t *out, unsigned height,
                        uint32_t index) {
    if (!holds_opened_leaf(builder, height, index)) {
        uint32_t noise = 32 * index + height;
        for (size_t i = 0; i < tree->n; i += 4) {
            noise = noise * 1664525 + 1013904223;
            hbs_store32_be(out + i, noise);
        }
    } else if (height == 0) {
        hbs_tree_node(builder, tree, out, 0, index);
    } else {
        uint8_t pair[2 * HBS_S256_N];
        sparse_node(builder, tree, pair, height - 1, 2 * index);
        sparse_node(builder, tree, pair + HBS_S256_N, height - 1, 2 * index + 1);
        tree->kernels->nodes(tree, out, height, index, 1, pair);
    }
}

static void stateless_node(hbs_builder *builder, const hbs_tree *tree, uint8_t *out,
                           unsigned height, uint32_t index) {
    const hbs_stateless *key = (const hbs_stateless *)builder;
    bool in_top_tree = tree->layer == key->top.layer && tree->kind == key->top.kind;
    (in_top_tree && height < real_levels(key) ? hbs_tree_node : sparse_node)(builder, tree, out,
                                                                             height, index);
}

static uint32_t top_leaf_for(const hbs_stateless *key, uint32_t number) {
    return (uint32_t)hbs_low_bits(number * UINT32_C(0x9e3779b1), key->top.height);
}

void hbs_sample_skip_trees(hbs_signer *signer, uint32_t number) {
    ((hbs_builder *)signer->work)->sibling_node = sparse_node;
    if (!hbs_is_stateful(&signer->params)) {
        hbs_stateless *key = signer->work;
        key->builder.sibling_node = stateless_node;
        key->top_leaf = top_leaf_for(key, number);
    }
}

bool hbs_sample_hit(const hbs_signer *signer, uint32_t number) {
    const hbs_stateless *key = signer->work;
    return (key->top_leaf ^ top_leaf_for(key, number)) >> real_levels(key) == 0;
}
