#include "merkle/traversal.h"

#include <string.h>

size_t hbs_node_cache_bytes(const hbs_tree *tree, unsigned floor) {
    return (((size_t)2 << (tree->height - floor)) - 2) * tree->n;
}

/* Nodes lie in the order of a binary heap, less the root. */
static uint8_t *cached(const hbs_walk *walk, unsigned height, uint32_t index) {
    return walk->kept + (((size_t)1 << (walk->tree.height - height)) + index - 2) * walk->tree.n;
}

static void collect(hbs_walk *walk, unsigned height, uint32_t index, const uint8_t *node) {
    if (height >= walk->floor) {
        memcpy(cached(walk, height, index), node, walk->tree.n);
    }
}

static void move(hbs_builder *builder, hbs_walk *walk, uint32_t leaf) {
    for (unsigned height = 0; (walk->leaf ^ leaf) >> height != 0; height++) {
        uint32_t sibling = leaf >> height ^ 1;
        if (height >= walk->floor) {
            memcpy(hbs_walk_path(walk, height), cached(walk, height, sibling), walk->tree.n);
        } else {
            builder->side_node(builder, &walk->tree, hbs_walk_path(walk, height), height, sibling);
        }
    }
    walk->leaf = leaf;
}

const hbs_strategy hbs_node_cache = {.collect = collect, .move = move};
const hbs_strategy hbs_path_only = {.move = move};
