#include "merkle/traversal.h"

#include <string.h>

static void collect(void *context, unsigned height, uint32_t index, const uint8_t *node) {
    hbs_walk *walk = context;
    if (height == walk->tree.height) {
        return;
    }
    if (index == (walk->leaf >> height ^ 1)) {
        memcpy(hbs_walk_path(walk, height), node, walk->tree.n);
    }
    walk->strategy->collect(walk, height, index, node);
}

void hbs_walk_grow(hbs_builder *builder, hbs_walk *walk, uint8_t *stack, uint32_t first,
                   uint32_t count) {
    hbs_subtree whole = {
        .tree = &walk->tree,
        .height = walk->tree.height,
        .stack = stack,
        .root = hbs_walk_root(walk),
        .visit = collect,
        .context = walk,
    };
    hbs_treehash(builder, &whole, first, count);
}

void hbs_walk_build(hbs_builder *builder, hbs_walk *walk, uint32_t leaf) {
    walk->leaf = leaf;
    if (walk->strategy->collect != NULL) {
        hbs_walk_grow(builder, walk, builder->stack, 0, UINT32_C(1) << walk->tree.height);
    } else {
        uint8_t *cursor = walk->path;
        hbs_writer path = {.sink = hbs_cursor_sink(&cursor)};
        hbs_tree_open(builder, &walk->tree, hbs_walk_root(walk), leaf, &path);
    }
}
