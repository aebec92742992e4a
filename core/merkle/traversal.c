#include "merkle/traversal.h"

#include <string.h>

static void collect(void *context, unsigned height, uint32_t index, const uint8_t *node) {
    hbs_traversal_state *traversal = context;
    if (height == traversal->tree.height) {
        return;
    }
    if (index == (traversal->leaf >> height ^ 1)) {
        memcpy(hbs_traversal_path(traversal, height), node, traversal->tree.n);
    }
    traversal->strategy->collect(traversal, height, index, node);
}

void hbs_traversal_grow(hbs_builder *builder, hbs_traversal_state *traversal, uint8_t *stack,
                        uint32_t first, uint32_t count) {
    hbs_subtree whole = {
        .tree = &traversal->tree,
        .height = traversal->tree.height,
        .stack = stack,
        .root = hbs_traversal_root(traversal),
        .visit = collect,
        .context = traversal,
    };
    hbs_treehash(builder, &whole, first, count);
}

void hbs_traversal_build(hbs_builder *builder, hbs_traversal_state *traversal, uint32_t leaf) {
    traversal->leaf = leaf;
    if (traversal->strategy->collect != NULL) {
        hbs_traversal_grow(builder, traversal, builder->stack, 0,
                           UINT32_C(1) << traversal->tree.height);
    } else {
        uint8_t *cursor = traversal->path;
        hbs_writer path = {.sink = hbs_cursor_sink(&cursor)};
        hbs_tree_open(builder, &traversal->tree, hbs_traversal_root(traversal), leaf, &path);
    }
}
