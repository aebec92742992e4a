#include "merkle/ltree.h"

/* Replaces the stack's top two nodes by their parent. The lower one is at `height`, and `last` is
 * the last leaf under the upper one. */
static void merge(hbs_ltree *self, unsigned height, uint32_t last) {
    const hbs_tree *tree = &self->tree;
    self->depth--;
    uint8_t *pair = hbs_ltree_stack(tree) + (self->depth - 1) * tree->n;
    tree->kernels->nodes(tree, pair, height + 1, last >> (height + 1), 1, pair);
}

void hbs_ltree_absorb(void *ltree, const uint8_t *nodes, size_t size) {
    hbs_ltree *self = ltree;
    const hbs_tree *tree = &self->tree;
    const hbs_lane_hooks *hooks = hbs_lane_hooks_of(tree->kernels);
    if (hooks != NULL && hooks->absorb_ltree != NULL && hooks->absorb_ltree(ltree, nodes, size)) {
        return;
    }
    for (size_t offset = 0; offset < size; offset += tree->n, self->count++) {
        memcpy(hbs_ltree_stack(tree) + self->depth++ * tree->n, nodes + offset, tree->n);
        for (unsigned height = 0; self->count >> height & 1; height++) {
            merge(self, height, self->count);
        }
    }
}

/* The stack has one node for each set bit of the count. The lowest moves up unchanged. */
void hbs_ltree_root(hbs_ltree *ltree, uint8_t *root) {
    uint32_t waiting = ltree->count & (ltree->count - 1);
    for (unsigned height = 0; waiting >> height != 0; height++) {
        if (waiting >> height & 1) {
            merge(ltree, height, ltree->count - 1);
        }
    }
    memcpy(root, hbs_ltree_stack(&ltree->tree), ltree->tree.n);
}
