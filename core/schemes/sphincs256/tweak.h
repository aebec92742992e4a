/* How SPHINCS-256 calls ChaCha and BLAKE. A tree's public seed is the public key, which starts with
 * the masks, and its secret seed is SK1. In a signer, its `key` holds the seed of the current
 * one-time or HORST key. */
#ifndef HBS_SCHEMES_SPHINCS256_TWEAK_H
#define HBS_SCHEMES_SPHINCS256_TWEAK_H

#include "merkle/ltree.h"
#include "schemes/sphincs256/params.h"
#include "util/reader.h"

/* The kernels' helpers. */
enum {
    HBS_S256_MESSAGE_HASH,
    HBS_S256_SEED_HASH,
    HBS_S256_STREAM
};

/* The first tree of the bottom layer. The caller sets its scratch and seeds. */
hbs_tree hbs_s256_layer_tree(const hbs_kernels *kernels);

/* A HORST tree under the bottom tree, up to the cut. Its nodes there go into the L-tree. */
hbs_tree hbs_s256_horst(const hbs_tree *bottom);
hbs_ltree hbs_s256_horst_top(const hbs_tree *horst);

/* The message digest, in the outer state. It is the list of HORST leaves to open. */
void hbs_s256_begin_digest(const hbs_tree *tree, const uint8_t *randomizer);
void hbs_s256_end_digest(const hbs_tree *tree, uint16_t opened[HBS_HORST_OPENED]);

/* F, without a mask. */
void hbs_s256_hash_value(const hbs_tree *tree, uint8_t *value);

/* Reads a one-time signature on `node`, and replaces `node` by the leaf that it implies. */
void hbs_s256_recover_leaf(const hbs_tree *tree, uint8_t *node, uint32_t leaf, hbs_reader *reader);

/* The first derives the seed of a one-time or HORST key. The second expands that seed to `count`
 * secrets, one or two. */
void hbs_s256_derive_seed(const hbs_tree *tree, uint32_t leaf);
void hbs_s256_expand(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count);

void hbs_s256_chains(const hbs_tree *tree, const hbs_chains *chains);
void hbs_s256_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                    unsigned count, const uint8_t *children);
void hbs_s256_secrets(const hbs_tree *tree, const hbs_chains *chains);
/* For a HORST tree it leaves the L-tree's stack alone. */
void hbs_s256_leaves(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count);

#endif
