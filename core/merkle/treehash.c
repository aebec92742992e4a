#include "merkle/treehash.h"

#include "merkle/auth_path.h"

void hbs_builder_need(hbs_builder_needs *needs, const hbs_tree *tree) {
    needs->batch_bytes =
        hbs_max(needs->batch_bytes, hbs_max(tree->sign_kernels->lanes, 2) * tree->n);
    needs->stack_bytes = hbs_max(needs->stack_bytes, (size_t)tree->height * tree->n);
    needs->scratch_bytes = hbs_max(needs->scratch_bytes, hbs_scratch_bytes(tree->kernels, tree->n));
}

void hbs_builder_place(hbs_builder *builder, hbs_arena *arena, const hbs_builder_needs *needs) {
    *builder = (hbs_builder){.scratch_bytes = needs->scratch_bytes, .sibling_node = hbs_tree_node};
    builder->batch = hbs_arena_take(arena, needs->batch_bytes);
    builder->stack = hbs_arena_take(arena, needs->stack_bytes);
    builder->scratch = hbs_arena_take(arena, needs->scratch_bytes);
}

hbs_status hbs_builder_finish(hbs_builder *builder) {
    hbs_status status = builder->cancelled ? HBS_CANCELLED : HBS_OK;
    builder->cancelled = false;
    hbs_wipe(builder->scratch, builder->scratch_bytes);
    return status;
}

/* Makes `count` leaves, a power of two that divides `first`, and merges them as far as it can. */
static void add_batch(const hbs_subtree *subtree, uint8_t *nodes, uint32_t first, unsigned count) {
    const hbs_tree *tree = subtree->tree;
    size_t n = tree->n;
    tree->sign_kernels->leaves(tree, nodes, first, count);
    for (unsigned height = 0;; height++) {
        for (unsigned i = 0; subtree->visit != NULL && i < count; i++) {
            subtree->visit(subtree->context, height, first + i, nodes + i * n);
        }
        if (height == subtree->height) {
            memcpy(subtree->root, nodes, n);
            return;
        }
        uint8_t *waiting = subtree->stack + height * n;
        if (count > 1) {
            count /= 2;
        } else if (first % 2 == 1) {
            memcpy(nodes + n, nodes, n);
            memcpy(nodes, waiting, n);
        } else {
            memcpy(waiting, nodes, n);
            return;
        }
        first /= 2;
        tree->kernels->nodes(tree, nodes, height + 1, first, count, nodes);
    }
}

void hbs_treehash(hbs_builder *builder, const hbs_subtree *subtree, uint32_t first,
                  uint32_t count) {
    const hbs_progress *progress = &builder->progress;
    while (count > 0 && !builder->cancelled) {
        unsigned batch = subtree->tree->sign_kernels->lanes;
        while (batch > count || (first & (batch - 1)) != 0) {
            batch /= 2;
        }
        add_batch(subtree, builder->batch, first, batch);
        first += batch;
        count -= batch;
        builder->cancelled =
            progress->report != NULL && !progress->report(progress->context, batch);
    }
}

void hbs_tree_node(hbs_builder *builder, const hbs_tree *tree, uint8_t *out, unsigned height,
                   uint32_t index) {
    hbs_subtree subtree = {.tree = tree, .height = height, .stack = builder->stack, .root = out};
    hbs_treehash(builder, &subtree, index << height, UINT32_C(1) << height);
}

void hbs_tree_open(hbs_builder *builder, const hbs_tree *tree, uint8_t *root, uint32_t leaf,
                   hbs_writer *path) {
    uint8_t pair[2 * HBS_MAX_N];
    hbs_tree_node(builder, tree, root, 0, leaf);
    for (unsigned height = 0; height < tree->height && path->status == HBS_OK;
         height++, leaf >>= 1) {
        uint8_t *sibling = hbs_sibling_in(pair, tree, leaf);
        builder->sibling_node(builder, tree, sibling, height, leaf ^ 1);
        /* A cancelled tree has a wrong root, which must never be signed. */
        if (builder->cancelled) {
            hbs_write_fail(path, HBS_CANCELLED);
            return;
        }
        hbs_write(path, sibling, tree->n);
        hbs_path_step(tree, root, height, leaf, pair);
    }
}
