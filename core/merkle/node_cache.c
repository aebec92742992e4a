#include "merkle/traversal.h"

#include <string.h>

size_t hbs_node_cache_bytes(const hbs_tree *tree, unsigned floor) {
    return (((size_t)2 << (tree->height - floor)) - 2) * tree->n;
}

/* Nodes lie in the order of a binary heap, less the root. */
static uint8_t *cached(const hbs_traversal_state *traversal, unsigned height, uint32_t index) {
    return traversal->kept +
           (((size_t)1 << (traversal->tree.height - height)) + index - 2) * traversal->tree.n;
}

static void collect(hbs_traversal_state *traversal, unsigned height, uint32_t index,
                    const uint8_t *node) {
    if (height >= traversal->floor) {
        memcpy(cached(traversal, height, index), node, traversal->tree.n);
    }
}

static void move(hbs_builder *builder, hbs_traversal_state *traversal, uint32_t leaf) {
    for (unsigned height = 0; (traversal->leaf ^ leaf) >> height != 0; height++) {
        uint32_t sibling = leaf >> height ^ 1;
        if (height >= traversal->floor) {
            memcpy(hbs_traversal_path(traversal, height), cached(traversal, height, sibling),
                   traversal->tree.n);
        } else {
            builder->sibling_node(builder, &traversal->tree, hbs_traversal_path(traversal, height),
                                  height, sibling);
        }
    }
    traversal->leaf = leaf;
}

const hbs_strategy hbs_node_cache = {.collect = collect, .move = move};
const hbs_strategy hbs_path_only = {.move = move};
