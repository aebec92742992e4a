/* The hypertree of a stateful key: one tree in use per level, moved from index to index. The scheme
 * signs each child's root. */
#ifndef HBS_MERKLE_HYPERTREE_H
#define HBS_MERKLE_HYPERTREE_H

#include "merkle/traversal.h"
#include "util/arena.h"

#define HBS_MAX_TREE_SEED_BYTES 48

typedef struct {
    unsigned levels;
    size_t seed_bytes; /* of each tree */
    /* Sets a level's kernels and shape. Level 0 is the top. */
    void (*describe)(hbs_tree *tree, const hbs_signing *signing, const hbs_params *params,
                     unsigned level);
    /* Makes `child` the tree under a leaf of `parent`. */
    void (*derive)(hbs_traversal_state *child, const hbs_tree *parent, uint32_t leaf);
    const hbs_signing *signing;
    const hbs_params *params;
} hbs_hypertree_spec;

typedef struct {
    hbs_traversal_state current;
    bool root_unsigned; /* set when `current` is a new tree; the scheme clears it */
    /* The tree after `current`. It grows by one leaf per step, so that changing trees costs no more
     * than any other step. NULL at the top level, and if the workspace is too small for BDS. */
    hbs_traversal_state *next;
    uint8_t *next_stack;
    bool next_exists;
    uint32_t next_leaves;
} hbs_level;

typedef struct {
    hbs_builder builder;
    hbs_level *level;
    unsigned levels;
    unsigned ready; /* how many levels, from the top, have a valid path */
    void (*derive)(hbs_traversal_state *child, const hbs_tree *parent, uint32_t leaf);
} hbs_hypertree;

/* The memory needed besides the hbs_hypertree itself. SIZE_MAX if this machine cannot address
 * it. */
size_t hbs_hypertree_bytes(const hbs_hypertree_spec *spec, hbs_traversal traversal);

/* Lays out the hypertree with the fastest traversal that fits `size`. The scheme then sets the top
 * tree's seeds. */
void hbs_hypertree_open(hbs_hypertree *hypertree, const hbs_hypertree_spec *spec, uint8_t *memory,
                        size_t size);

/* Builds the top tree, unless it is already built. */
hbs_status hbs_hypertree_build_top(hbs_hypertree *hypertree);

/* Moves every level to its leaf for `index`. */
hbs_status hbs_hypertree_seek(hbs_hypertree *hypertree, const hbs_index *index);

static inline const hbs_traversal_state *hbs_hypertree_bottom(const hbs_hypertree *hypertree) {
    return &hypertree->level[hypertree->levels - 1].current;
}

#endif
