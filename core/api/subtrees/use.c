/* A signer that takes its authentication paths from stored subtrees. */
#include "api/sign.h"
#include "api/subtrees/format.h"
#include "merkle/hypertree.h"
#include "merkle/stateless.h"

/* From a subtree's root to the root of the tallest tree. */
#define MOST_HEIGHTS_ABOVE_SUBTREES 16

/* False for a tree that is not stored. */
static bool find_level(unsigned *level, const hbs_builder *builder, const hbs_tree *tree) {
    *level = 0;
    if (builder->family >= HBS_SLH_DSA) {
        const hbs_tree *top = &((const hbs_stateless *)builder)->top;
        return tree->layer == top->layer && tree->kind == top->kind;
    }
    while (&((const hbs_hypertree *)builder)->level[*level].current.tree != tree) {
        ++*level;
    }
    return true;
}

/* A node `depth` below a subtree's root, and not below its floor. The subtree is copied before it
 * is checked, so it cannot change between the check and its use. */
static void node_in_subtree(hbs_builder *builder, const hbs_tree *tree, unsigned level,
                            uint8_t *out, unsigned depth, uint32_t index) {
    const hbs_subtree_store *store = builder->subtrees;
    size_t n = tree->n;
    unsigned floor = hbs_subtree_floor(tree->height), top = hbs_subtree_height(tree->height);
    unsigned height = top - depth;
    uint32_t number = index >> depth;
    uint8_t subtree[HBS_MAX_SUBTREE_BYTES];
    if (!store->read(store->context, level, number, subtree, hbs_subtree_bytes(tree->height, n)) ||
        !hbs_subtree_is_authentic(tree, builder->family, number, subtree)) {
        hbs_tree_node(builder, tree, out, height, index);
        return;
    }
    if (depth == 0) {
        memcpy(out, subtree + hbs_subtree_root_offset(tree->height, n), n);
        return;
    }
    uint8_t *nodes = subtree + hbs_low_bits(index << (height - floor), top - floor) * n;
    for (unsigned at = floor + 1; at <= height; at++) {
        tree->kernels->nodes(tree, nodes, at, index << (height - at), 1U << (height - at), nodes);
    }
    memcpy(out, nodes, n);
}

/* Treehash, with the subtrees' roots as its leaves. */
static void node_over_subtrees(hbs_builder *builder, const hbs_tree *tree, unsigned level,
                               uint8_t *out, unsigned height, uint32_t index) {
    uint8_t stack[(MOST_HEIGHTS_ABOVE_SUBTREES + 1) * HBS_MAX_N];
    uint8_t *end = stack;
    unsigned top = hbs_subtree_height(tree->height);
    for (uint32_t number = index << (height - top); number >> (height - top) == index; number++) {
        node_in_subtree(builder, tree, level, end, 0, number);
        for (unsigned at = top; at < height && (number >> (at - top) & 1) == 1; at++) {
            end -= tree->n;
            tree->kernels->nodes(tree, end, at + 1, number >> (at + 1 - top), 1, end);
        }
        end += tree->n;
    }
    memcpy(out, stack, tree->n);
}

static void stored_node(hbs_builder *builder, const hbs_tree *tree, uint8_t *out, unsigned height,
                        uint32_t index) {
    unsigned level, top = hbs_subtree_height(tree->height);
    if (!find_level(&level, builder, tree) || height < hbs_subtree_floor(tree->height)) {
        hbs_tree_node(builder, tree, out, height, index);
    } else if (height <= top) {
        node_in_subtree(builder, tree, level, out, top - height, index);
    } else {
        node_over_subtrees(builder, tree, level, out, height, index);
    }
}

static void drop_traversal(hbs_hypertree *hypertree) {
    hypertree->ready = 0;
    for (hbs_level *level = hypertree->level; level < hypertree->level + hypertree->levels;
         level++) {
        level->current.strategy = &hbs_path_only;
        level->current.floor = level->current.tree.height;
        level->next = NULL;
        level->next_exists = false;
    }
}

hbs_status hbs_signer_use_subtrees(hbs_signer *signer, const hbs_subtree_store *store) {
    hbs_status status = hbs_signer_check_idle(signer);
    if (status != HBS_OK || store->read == NULL) {
        return status == HBS_OK ? HBS_BAD_CALL : status;
    }
    hbs_builder *builder = signer->work;
    builder->sibling_node = stored_node;
    builder->subtrees = store;
    builder->family = signer->params.family;
    if (hbs_is_stateful(&signer->params)) {
        drop_traversal(signer->work);
    }
    return HBS_OK;
}
