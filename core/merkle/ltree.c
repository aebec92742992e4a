#include "tree/ltree.h"

/* Replaces the stack's top two nodes by their parent. The lower one is at `height`, and `last` is
 * the last leaf under the upper one. */
static void merge(hbs_ltree *self, unsigned height, uint32_t last) {
    const hbs_tree *tree = &self->tree;
    self->depth--;
    uint8_t *pair = hbs_ltree_stack(tree) + (self->depth - 1) * tree->n;
    tree->kernels->nodes(tree, pair, height + 1, last >> (height + 1), 1, pair);
}

#ifdef HBS_ARCH_LANES
/* A whole key's chain ends go up a height at a time, so that lanes have many nodes to hash. The
 * root then stands for a power of two of them. */
static void absorb_whole_key(hbs_ltree *self, uint8_t *nodes) {
    const hbs_tree *tree = &self->tree;
    unsigned height = 0;
    for (unsigned count = tree->chains; count > 1; count -= count / 2) {
        tree->kernels->nodes(tree, nodes, ++height, 0, count / 2, nodes);
        if (count % 2 == 1) {
            memcpy(nodes + count / 2 * tree->n, nodes + (count - 1) * tree->n, tree->n);
        }
    }
    self->count = UINT32_C(1) << height;
    self->depth = 1;
    memcpy(hbs_ltree_stack(tree), nodes, tree->n);
}
#endif

void hbs_ltree_absorb(void *ltree, const uint8_t *nodes, size_t size) {
    hbs_ltree *self = ltree;
    const hbs_tree *tree = &self->tree;
#ifdef HBS_ARCH_LANES
    if (nodes == hbs_chain_values(tree) && size == (size_t)tree->chains * tree->n &&
        tree->chains <= 1 << (HBS_LTREE_NODES - 1)) {
        absorb_whole_key(self, hbs_chain_values(tree));
        return;
    }
#endif
    for (size_t offset = 0; offset < size; offset += tree->n, self->count++) {
        memcpy(hbs_ltree_stack(tree) + self->depth++ * tree->n, nodes + offset, tree->n);
        for (unsigned height = 0; self->count >> height & 1; height++) {
            merge(self, height, self->count);
        }
    }
}

/* Each set bit of the count stands for a node on the stack. The lowest one moves up unchanged. */
void hbs_ltree_root(hbs_ltree *ltree, uint8_t *root) {
    uint32_t waiting = ltree->count & (ltree->count - 1);
    for (unsigned height = 0; waiting >> height != 0; height++) {
        if (waiting >> height & 1) {
            merge(ltree, height, ltree->count - 1);
        }
    }
    memcpy(root, hbs_ltree_stack(&ltree->tree), ltree->tree.n);
}
