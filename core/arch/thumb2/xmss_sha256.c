/* XMSS over SHA-256 with n = 32, where every input is whole words and fills half a block.
 *
 * The sets with n = 24 go to the portable binding, as do the few nodes of the simple forms. */
#include "arch/lists.h"

#ifdef HBS_ARCH_THUMB2
#include "arch/thumb2/sha256.h"
#include "merkle/ltree.h"
#include "schemes/xmss/tweak.h"

#define BATCH 4

/* The words of ADRS (RFC 8391, section 2.5). */
enum {
    ADRS_TYPE = 3,
    ADRS_LEAF,
    ADRS_PLACE,
    ADRS_POSITION,
    ADRS_SELECTOR
};

typedef struct {
    uint32_t w[64];
    uint32_t address[8];
    uint32_t masks[16];
    hbs_sha256_head prf;   /* after PUB_SEED's block */
    hbs_sha256_head keyed; /* F or H; its `v` is first the key, then its own chaining value */
} xmss_frame;

static bool has_form(const hbs_tree *tree, hbs_xmss_form form) {
    return hbs_xmss_form_of(tree) == form;
}

static const uint32_t *chaining_value(const void *state) {
    return ((const hbs_sha256_state *)state)->h;
}

static void set_address(uint32_t address[8], const hbs_tree *tree, uint32_t type, uint32_t leaf) {
    address[0] = tree->layer;
    address[1] = (uint32_t)(tree->number >> 32);
    address[2] = (uint32_t)tree->number;
    address[ADRS_TYPE] = type;
    address[ADRS_LEAF] = leaf;
    address[ADRS_PLACE] = address[ADRS_POSITION] = address[ADRS_SELECTOR] = 0;
}

static void start_frame(xmss_frame *frame, const hbs_tree *tree, uint32_t type, uint32_t leaf) {
    const hbs_xmss_key *key = tree->key;
    set_address(frame->address, tree, type, leaf);
    hbs_sha256_head_start(&frame->prf, chaining_value(key->prf_state));
    frame->keyed.rounds = 0;
    frame->keyed.h = frame->keyed.v;
}

/* Ends a message of `bytes` in all, whose last block has `words`. */
static inline void pad(uint32_t *w, size_t words, uint32_t bytes) {
    w[words] = 0x80000000;
    hbs_zero_words(w + words + 1, 14 - words);
    w[15] = 8 * bytes;
}

/* Derives the address's key and masks, and compresses the first block of F or H. */
static void begin_keyed(xmss_frame *frame, const hbs_sha256_head *first, uint32_t domain) {
    uint32_t *w = frame->w;
    hbs_copy_words(w, frame->address, 8);
    pad(w, 8, 96);
    hbs_sha256_block_thumb2(w, &frame->prf, frame->keyed.v);
    for (uint32_t mask = 0; mask < (domain == HBS_XMSS_DOMAIN_F ? 1U : 2U); mask++) {
        w[ADRS_SELECTOR] = 1 + mask;
        hbs_sha256_block_thumb2(w, &frame->prf, frame->masks + 8 * mask);
    }
    hbs_zero_words(w, 7);
    w[7] = domain;
    hbs_copy_words(w + 8, frame->keyed.v, 8);
    hbs_sha256_block_thumb2(w, first, frame->keyed.v);
}

static void advance_chains(const hbs_tree *tree, const hbs_chains *chains) {
    static const uint32_t domain_f[8] = {0, 0, 0, 0, 0, 0, 0, HBS_XMSS_DOMAIN_F};
    xmss_frame frame;
    hbs_sha256_head first, leaf_prf;
    uint32_t value[8];
    start_frame(&frame, tree, HBS_XMSS_TYPE_CHAIN, chains->leaf);
    hbs_sha256_head_start(&first, hbs_sha256_iv);
    hbs_sha256_head_advance(&first, domain_f, 8);
    leaf_prf = frame.prf;
    hbs_sha256_head_advance(&leaf_prf, frame.address, ADRS_PLACE);

    for (unsigned i = 0; i < chains->count; i++) {
        frame.address[ADRS_PLACE] = chains->first + i;
        frame.prf = leaf_prf;
        hbs_sha256_head_advance(&frame.prf, frame.address, ADRS_POSITION);
        hbs_load_words(value, chains->values + 32 * i, 8);
        for (uint32_t step = chains->spans[i].from; step < chains->spans[i].to; step++) {
            frame.address[ADRS_POSITION] = step;
            begin_keyed(&frame, &first, HBS_XMSS_DOMAIN_F);
            hbs_copy_words(frame.w, value, 8);
            hbs_xor_words(frame.w, frame.masks, 8);
            pad(frame.w, 8, 96);
            hbs_sha256_block_thumb2(frame.w, &frame.keyed, value);
        }
        hbs_store_words(chains->values + 32 * i, value, 8);
    }
    hbs_zero_words(frame.w, 64);
    hbs_zero_words(value, 8);
}

/* A step of the simple forms has PUB_SEED || ADRS in its first block, and the value in its second.
 */
static void advance_simple_chains(const hbs_tree *tree, const hbs_chains *chains) {
    uint32_t w[64], start[16], value[8];
    hbs_sha256_head of_leaf, of_chain, second = {.h = second.v};
    hbs_load_words(start, tree->public_seed, 8);
    set_address(start + 8, tree, HBS_XMSS_TYPE_CHAIN, chains->leaf);
    hbs_sha256_head_start(&of_leaf, hbs_sha256_iv);
    hbs_sha256_head_advance(&of_leaf, start, 8 + ADRS_PLACE);

    for (unsigned i = 0; i < chains->count; i++) {
        start[8 + ADRS_PLACE] = chains->first + i;
        of_chain = of_leaf;
        hbs_sha256_head_advance(&of_chain, start, 8 + ADRS_POSITION);
        hbs_load_words(value, chains->values + 32 * i, 8);
        for (uint32_t step = chains->spans[i].from; step < chains->spans[i].to; step++) {
            hbs_copy_words(w, start, 16);
            w[8 + ADRS_POSITION] = step;
            hbs_sha256_block_thumb2(w, &of_chain, second.v);
            hbs_copy_words(w, value, 8);
            pad(w, 8, 96);
            hbs_sha256_block_thumb2(w, &second, value);
        }
        hbs_store_words(chains->values + 32 * i, value, 8);
    }
    hbs_zero_words(w, 64);
    hbs_zero_words(value, 8);
}

static void hash_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                       unsigned count, const uint8_t *children) {
    uint32_t type = hbs_xmss_node_type(tree);
    xmss_frame frame;
    hbs_sha256_head fresh;
    uint32_t *w = frame.w;
    start_frame(&frame, tree, type, tree->key_pair);
    hbs_sha256_head_start(&fresh, hbs_sha256_iv);
    frame.address[ADRS_PLACE] = height - 1;
    for (unsigned i = 0; i < count; i++) {
        frame.address[ADRS_POSITION] = first + i;
        begin_keyed(&frame, &fresh, HBS_XMSS_DOMAIN_H);
        hbs_load_words(w, children + 64 * i, 16);
        hbs_xor_words(w, frame.masks, 16);
        hbs_sha256_block_thumb2(w, &frame.keyed, frame.keyed.v);
        pad(w, 0, 128);
        hbs_sha256_block_thumb2(w, &frame.keyed, w);
        hbs_store_words(out + 32 * i, w, 8);
    }
}

/* PRF_keygen (SP 800-208, section 6.2), after the block of SK_SEED. */
static void derive_secrets(const hbs_tree *tree, const hbs_chains *chains) {
    const hbs_xmss_key *key = tree->key;
    uint32_t w[64];
    hbs_sha256_head head;
    for (unsigned i = 0; i < chains->count; i++) {
        hbs_load_words(w, tree->public_seed, 8);
        set_address(w + 8, tree, HBS_XMSS_TYPE_CHAIN, chains->leaf);
        w[8 + ADRS_PLACE] = chains->first + i;
        hbs_sha256_head_start(&head, chaining_value(key->secret_state));
        hbs_sha256_block_thumb2(w, &head, head.v);
        head.h = head.v;
        pad(w, 0, 128);
        hbs_sha256_block_thumb2(w, &head, head.v);
        hbs_store_words(chains->values + 32 * i, head.v, 8);
    }
    hbs_zero_words(head.v, 8);
}

/* These call through a pointer, so that a tuned kernel is not inlined. Its stack frame would
 * otherwise add to that of the portable code. */
static void any_chains(const hbs_tree *tree, const hbs_chains *chains) {
    (tree->n != 32                     ? hbs_xmss_chains
     : has_form(tree, HBS_XMSS_ROBUST) ? advance_chains
                                       : advance_simple_chains)(tree, chains);
}

static void any_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                      unsigned count, const uint8_t *children) {
    bool fused = tree->n == 32 && has_form(tree, HBS_XMSS_ROBUST);
    (fused ? hash_nodes : hbs_xmss_nodes)(tree, out, height, first, count, children);
}

static void any_secrets(const hbs_tree *tree, const hbs_chains *chains) {
    bool fused = tree->n == 32 && !has_form(tree, HBS_XMSS_SIMPLE);
    (fused ? derive_secrets : hbs_xmss_secrets)(tree, chains);
}

const hbs_kernels hbs_xmss_sha256_thumb2 = {
    .id = HBS_SHA256,
    .batch = BATCH,
    .ltree_nodes = HBS_LTREE_NODES,
    .hash = &hbs_sha256_tuned,
    .helpers = {&hbs_sha256_tuned},
    .chains = any_chains,
    .nodes = any_nodes,
};
const hbs_sign_kernels hbs_xmss_sha256_thumb2_sign = {&hbs_xmss_sha256_thumb2, 1, any_secrets,
                                                      hbs_xmss_leaves};
#endif
