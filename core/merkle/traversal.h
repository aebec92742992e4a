/* Traversal of one tree: the authentication path of a current leaf, and how to reach the next. */
#ifndef HBS_MERKLE_TRAVERSAL_H
#define HBS_MERKLE_TRAVERSAL_H

#include "merkle/treehash.h"

typedef struct hbs_traversal_state hbs_traversal_state;

typedef struct {
    /* Sees every node below the root while the tree is built, and keeps those it will need.
     * NULL if it keeps none. */
    void (*collect)(hbs_traversal_state *traversal, unsigned height, uint32_t index,
                    const uint8_t *node);
    /* Brings the path and the kept nodes from the current leaf to another. */
    void (*move)(hbs_builder *builder, hbs_traversal_state *traversal, uint32_t leaf);
} hbs_strategy;

struct hbs_traversal_state {
    hbs_tree tree;
    const hbs_strategy *strategy;
    unsigned floor; /* of a node cache */
    uint32_t leaf;
    uint8_t *seeds; /* room for a scheme whose trees have seeds of their own */
    uint8_t *path;  /* a node per height, lowest first, then the root */
    uint8_t *kept;  /* the strategy's memory */
};

/* Keeps every node at height `floor` and above, and recomputes lower ones when the path needs
 * them. hbs_path_only is the same with the floor at the tree's height. */
extern const hbs_strategy hbs_node_cache, hbs_path_only;
size_t hbs_node_cache_bytes(const hbs_tree *tree, unsigned floor);

/* Buchmann, Dahmen and Schneider, "Merkle Tree Traversal Revisited" (2008). */
extern const hbs_strategy hbs_bds;
size_t hbs_bds_bytes(const hbs_tree *tree);

/* H - K, which must be even: K is 2 or 3. */
static inline unsigned hbs_bds_tasks(unsigned height) {
    return (height - 2) & ~1U;
}

static inline uint8_t *hbs_traversal_path(const hbs_traversal_state *traversal, unsigned height) {
    return traversal->path + height * traversal->tree.n;
}

static inline uint8_t *hbs_traversal_root(const hbs_traversal_state *traversal) {
    return hbs_traversal_path(traversal, traversal->tree.height);
}

/* Builds the whole tree, and keeps the path of `leaf`. */
void hbs_traversal_build(hbs_builder *builder, hbs_traversal_state *traversal, uint32_t leaf);

/* Builds the tree incrementally: adds `count` leaves from `first`. Set traversal->leaf before the
 * first call. */
void hbs_traversal_grow(hbs_builder *builder, hbs_traversal_state *traversal, uint8_t *stack,
                        uint32_t first, uint32_t count);

#endif
