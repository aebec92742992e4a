#include "api/subtrees/format.h"

#include "arch/sha256.h"
#include "schemes/lms/params.h"
#include "schemes/xmss/tweak.h"

/* The header fixes the input's length, so a secret prefix makes SHA-256 a MAC. An LMS tree is
 * named by its seeds, and any other by its layer and number. */
static void make_tag(uint8_t *tag, const hbs_tree *tree, unsigned family, uint32_t number,
                     const uint8_t *stored) {
    static const uint8_t label[] = "leafsign part 1";
    bool lms = family == HBS_LMS || family == HBS_HSS;
    bool xmss = family == HBS_XMSS || family == HBS_XMSSMT;
    uint8_t form = xmss ? hbs_xmss_form_of(tree) : 0;
    uint8_t header[19] = {(uint8_t)family, tree->kernels->id, form,       tree->n,
                          tree->height,    tree->digit_bits,  tree->layer};
    hbs_store64_be(header + 7, tree->number);
    hbs_store32_be(header + 15, number);

    hbs_sha256_state state;
    hbs_sha256_tuned.init(&hbs_sha256_tuned, &state);
    hbs_sha256_update(&state, label, sizeof label - 1);
    hbs_sha256_update(&state, header, sizeof header);
    hbs_sha256_update(&state, tree->secret_seed, tree->n);
    hbs_sha256_update(&state, tree->public_seed, lms ? HBS_LMS_ID_BYTES : tree->n);
    hbs_sha256_update(&state, stored, hbs_subtree_root_offset(tree->height, tree->n) + tree->n);
    hbs_sha256_final(&state, tag, HBS_SUBTREE_TAG_BYTES);
    hbs_wipe(&state, sizeof state);
}

typedef struct {
    const hbs_tree *tree;
    uint8_t *stored;
} destination;

static void keep_floor(void *context, unsigned height, uint32_t index, const uint8_t *node) {
    const destination *to = context;
    if (height == hbs_subtree_floor(to->tree->height)) {
        size_t slot = (size_t)hbs_low_bits(index, hbs_subtree_depth(to->tree->height));
        memcpy(to->stored + slot * to->tree->n, node, to->tree->n);
    }
}

void hbs_subtree_fill(hbs_builder *builder, const hbs_tree *tree, unsigned family, uint32_t number,
                      uint8_t *stored) {
    destination to = {tree, stored};
    hbs_subtree subtree = {
        .tree = tree,
        .height = hbs_subtree_height(tree->height),
        .stack = builder->stack,
        .root = stored + hbs_subtree_root_offset(tree->height, tree->n),
        .visit = keep_floor,
        .context = &to,
    };
    hbs_treehash(builder, &subtree, number << subtree.height, UINT32_C(1) << subtree.height);
    if (builder->cancelled) {
        memset(stored, 0, hbs_subtree_bytes(tree->height, tree->n));
    } else {
        make_tag(subtree.root + tree->n, tree, family, number, stored);
    }
}

bool hbs_subtree_is_authentic(const hbs_tree *tree, unsigned family, uint32_t number,
                              const uint8_t *stored) {
    const uint8_t *given = stored + hbs_subtree_root_offset(tree->height, tree->n) + tree->n;
    uint8_t tag[HBS_SUBTREE_TAG_BYTES];
    unsigned difference = 0;
    make_tag(tag, tree, family, number, stored);
    for (size_t i = 0; i < sizeof tag; i++) {
        difference |= tag[i] ^ given[i];
    }
    hbs_wipe(tag, sizeof tag);
    bool authentic = difference == 0;
    hbs_declassify(&authentic, sizeof authentic);
    return authentic;
}
