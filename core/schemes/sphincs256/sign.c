/* SPHINCS-256 key generation and signing, in the few KB of Hülsing, Rijneveld and Schwabe.
 *
 * The first pass over the message gives R and the leaf, and the second the digest. The second also
 * repeats the first, so that a changed message cannot open a second set of HORST leaves. */
#include "schemes/sphincs256/sign.h"

#include "merkle/stateless.h"
#include "schemes/sphincs256/tweak.h"

/* Within BLAKE-512(SK2 || message), which starts with the index. */
#define RANDOMIZER_OFFSET 16
#define FIRST_PASS_BYTES (RANDOMIZER_OFFSET + HBS_S256_N)

typedef struct {
    hbs_stateless hypertree;
    bool second_pass;
    uint8_t first_pass[FIRST_PASS_BYTES];
    uint8_t sk1[HBS_S256_N], sk2[HBS_S256_N];
    uint8_t current_seed[HBS_S256_N];
    uint8_t public_key[HBS_S256_PUBLIC_KEY_BYTES];
} s256_signer;

static bool covers(const hbs_signing *signing, const hbs_params *params) {
    (void)signing;
    return params->family == HBS_SPHINCS_256;
}

static size_t lay_out(hbs_stateless *hypertree, uint8_t *work, const hbs_signing *signing) {
    hbs_arena arena = {.base = work, .used = hbs_aligned(sizeof(s256_signer))};
    *hypertree = (hbs_stateless){.top = hbs_s256_layer_tree(signing->kernels[0]->base)};
    hypertree->top.sign_kernels = signing->kernels[0];
    hypertree->top.layer = HBS_S256_LAYERS - 1;

    hbs_builder_needs needs = {0};
    hbs_tree horst = hbs_s256_horst(&hypertree->top);
    hbs_builder_need(&needs, &horst);
    hbs_builder_place(&hypertree->builder, &arena, &needs);
    hypertree->top.scratch = hypertree->builder.scratch;
    return arena.used;
}

static size_t work_bytes(const hbs_signing *signing, const hbs_params *params,
                         hbs_traversal traversal) {
    (void)params;
    (void)traversal;
    hbs_stateless counted_only;
    return lay_out(&counted_only, NULL, signing);
}

static void open_signer(const hbs_signer_request *request) {
    s256_signer *s256 = request->work;
    hbs_stateless *hypertree = &s256->hypertree;
    const uint8_t *masks = request->seed + HBS_S256_N;
    lay_out(hypertree, request->work, request->signing);
    memcpy(s256->sk2, masks + HBS_S256_MASK_BYTES, HBS_S256_N);
    hypertree->top.secret_seed = memcpy(s256->sk1, request->seed, HBS_S256_N);
    hypertree->top.public_seed = memcpy(s256->public_key, masks, HBS_S256_MASK_BYTES);
    hypertree->top.key = s256->current_seed;
    hypertree->root = s256->public_key + HBS_S256_MASK_BYTES;
    hypertree->builder.progress = request->progress;
}

static hbs_status public_key(hbs_signer *signer, uint8_t *out) {
    hbs_status status = hbs_stateless_load(signer, NULL);
    if (status == HBS_OK) {
        memcpy(out, ((s256_signer *)signer->work)->public_key, HBS_S256_PUBLIC_KEY_BYTES);
    }
    return status;
}

static const hbs_hash *message_hash(const s256_signer *s256) {
    return s256->hypertree.top.kernels->helpers[HBS_S256_MESSAGE_HASH];
}

static void begin_pass(s256_signer *s256, bool second) {
    void *state = hbs_inner_state(&s256->hypertree.top);
    message_hash(s256)->init(message_hash(s256), state);
    message_hash(s256)->update(state, s256->sk2, sizeof s256->sk2);
    s256->second_pass = second;
}

static void end_pass(const s256_signer *s256, uint8_t out[FIRST_PASS_BYTES]) {
    message_hash(s256)->final(hbs_inner_state(&s256->hypertree.top), out, FIRST_PASS_BYTES);
    hbs_declassify(out,
                   FIRST_PASS_BYTES); /* the index and R, and bytes between that nothing uses */
}

static hbs_status init(hbs_signer *signer, const hbs_sign_request *request) {
    (void)request;
    begin_pass(signer->work, false);
    return HBS_OK;
}

static void update(hbs_signer *signer, const uint8_t *chunk, size_t size) {
    const s256_signer *s256 = signer->work;
    message_hash(s256)->update(hbs_inner_state(&s256->hypertree.top), chunk, size);
    if (s256->second_pass) {
        message_hash(s256)->update(hbs_outer_state(&s256->hypertree.top), chunk, size);
    }
}

static bool again(hbs_signer *signer) {
    s256_signer *s256 = signer->work;
    if (s256->second_pass) {
        return false;
    }
    end_pass(s256, s256->first_pass);
    hbs_s256_begin_digest(&s256->hypertree.top, s256->first_pass + RANDOMIZER_OFFSET);
    begin_pass(s256, true);
    return true;
}

static hbs_status end_passes(const s256_signer *s256) {
    uint8_t repeated[FIRST_PASS_BYTES];
    if (!s256->second_pass) {
        return HBS_BAD_CALL;
    }
    end_pass(s256, repeated);
    return memcmp(repeated, s256->first_pass, sizeof repeated) == 0 ? HBS_OK : HBS_MESSAGE_CHANGED;
}

/* The signature has the nodes at the cut before the paths. There is no room to hold 32 paths, so
 * each opened leaf's subtree is built a second time. */
static void sign_horst(hbs_builder *builder, const hbs_tree *bottom, uint32_t leaf, uint8_t *node,
                       hbs_writer *writer) {
    hbs_tree horst = hbs_s256_horst(bottom);
    hbs_ltree top = hbs_s256_horst_top(&horst);
    uint16_t opened[HBS_HORST_OPENED];
    hbs_s256_end_digest(bottom, opened);
    hbs_declassify(opened, sizeof opened);
    hbs_s256_derive_seed(&horst, leaf);
    builder->opened = opened;
    for (uint32_t i = 0; i < HBS_HORST_CUT_NODES && writer->status == HBS_OK; i++) {
        builder->sibling_node(builder, &horst, node, HBS_HORST_CUT, i);
        hbs_write_fail(writer, builder->cancelled ? HBS_CANCELLED : HBS_OK);
        hbs_write(writer, node, HBS_S256_N);
        hbs_ltree_absorb(&top, node, HBS_S256_N);
    }
    for (size_t i = 0; i < HBS_HORST_OPENED && writer->status == HBS_OK; i++) {
        hbs_s256_expand(&horst, node, opened[i], 1);
        hbs_write(writer, node, HBS_S256_N);
        hbs_tree_open(builder, &horst, node, opened[i], writer);
    }
    builder->opened = NULL;
    if (writer->status == HBS_OK) {
        hbs_ltree_root(&top, node);
    }
}

static void final(hbs_signer *signer, hbs_writer *writer) {
    s256_signer *s256 = signer->work;
    hbs_stateless *hypertree = &s256->hypertree;
    hbs_write_fail(writer, end_passes(s256));
    if (writer->status == HBS_OK) {
        uint8_t *index_bytes = s256->first_pass, node[HBS_S256_N] = {0};
        index_bytes[HBS_S256_INDEX_BYTES - 1] &= 0x0f;
        uint64_t index = hbs_load64_le(index_bytes);
        hbs_tree bottom = hypertree->top;
        bottom.number = index >> bottom.height;
        uint32_t leaf = (uint32_t)hbs_low_bits(index, bottom.height);
        hbs_stateless_set_top_leaf(hypertree, bottom.number, leaf);
        hbs_write(writer, s256->first_pass + RANDOMIZER_OFFSET, HBS_S256_N);
        hbs_write(writer, index_bytes, HBS_S256_INDEX_BYTES);
        sign_horst(&hypertree->builder, &bottom, leaf, node, writer);
        hbs_stateless_sign(hypertree, bottom.number, leaf, node, writer);
    }
    hbs_wipe(s256->current_seed, sizeof s256->current_seed);
    hbs_builder_finish(&hypertree->builder);
}

const hbs_sign_scheme hbs_sphincs256_sign_scheme = {
    .covers = covers,
    .work_bytes = work_bytes,
    .open = open_signer,
    .public_key = public_key,
    .load = hbs_stateless_load,
    .init = init,
    .update = update,
    .again = again,
    .final = final,
};
