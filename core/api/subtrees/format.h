/* A stored subtree: its nodes at one height (the floor), its root, and a tag. */
#ifndef HBS_API_SUBTREES_FORMAT_H
#define HBS_API_SUBTREES_FORMAT_H

#include "hbs_parts.h"
#include "merkle/treehash.h"

#define HBS_SUBTREE_TAG_BYTES 32
#define HBS_SUBTREE_DEPTH 5 /* from its root down to its floor */

/* Half the tree's height balances the nodes to read against those to recompute. */
static inline unsigned hbs_subtree_height(unsigned tree_height) {
    return (unsigned)hbs_min(tree_height, hbs_max(tree_height / 2, HBS_SUBTREE_DEPTH));
}

static inline unsigned hbs_subtree_depth(unsigned tree_height) {
    return (unsigned)hbs_min(tree_height, HBS_SUBTREE_DEPTH);
}

static inline unsigned hbs_subtree_floor(unsigned tree_height) {
    return hbs_subtree_height(tree_height) - hbs_subtree_depth(tree_height);
}

static inline size_t hbs_subtree_root_offset(unsigned tree_height, size_t n) {
    return n << hbs_subtree_depth(tree_height);
}

static inline size_t hbs_subtree_bytes(unsigned tree_height, size_t n) {
    return hbs_subtree_root_offset(tree_height, n) + n + HBS_SUBTREE_TAG_BYTES;
}

/* `family` is an hbs_family. */
void hbs_subtree_fill(hbs_builder *builder, const hbs_tree *tree, unsigned family, uint32_t number,
                      uint8_t *stored);
bool hbs_subtree_is_authentic(const hbs_tree *tree, unsigned family, uint32_t number,
                              const uint8_t *stored);

#endif
