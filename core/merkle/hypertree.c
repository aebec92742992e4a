#include "merkle/hypertree.h"

#include "util/index.h"

static uint32_t last_leaf(const hbs_traversal_state *traversal) {
    return (UINT32_C(1) << traversal->tree.height) - 1;
}

hbs_status hbs_hypertree_build_top(hbs_hypertree *hypertree) {
    if (hypertree->ready == 0) {
        hbs_traversal_build(&hypertree->builder, &hypertree->level[0].current, 0);
        hypertree->ready = hypertree->builder.cancelled ? 0 : 1;
    }
    return hbs_builder_finish(&hypertree->builder);
}

/* Derives the seeds and address of the level's next tree, if there is one. */
static void start_next(hbs_hypertree *hypertree, hbs_level *level, const hbs_level *parent) {
    bool same_parent = parent->current.leaf < last_leaf(&parent->current);
    level->next_exists = level->next != NULL && (same_parent || parent->next_exists);
    level->next_leaves = 0;
    if (level->next_exists) {
        level->next->leaf = 0;
        hypertree->derive(level->next, same_parent ? &parent->current.tree : &parent->next->tree,
                          same_parent ? parent->current.leaf + 1 : 0);
    }
}

/* Keeps the next tree one leaf ahead, so that it is whole when the current one is used up. */
static void grow_next(hbs_hypertree *hypertree, hbs_level *level) {
    uint32_t wanted = level->current.leaf + 1;
    if (level->next_exists && level->next_leaves < wanted) {
        hbs_traversal_grow(&hypertree->builder, level->next, level->next_stack, level->next_leaves,
                           wanted - level->next_leaves);
        level->next_leaves = wanted;
    }
}

typedef enum {
    STAYED,
    STEPPED, /* to the very next leaf, in this tree or the next */
    JUMPED
} movement;

static movement move_within_tree(hbs_hypertree *hypertree, hbs_traversal_state *traversal,
                                 uint32_t leaf) {
    uint32_t previous = traversal->leaf;
    if (leaf == previous) {
        return STAYED;
    }
    traversal->strategy->move(&hypertree->builder, traversal, leaf);
    return leaf == previous + 1 ? STEPPED : JUMPED;
}

static movement change_tree(hbs_hypertree *hypertree, hbs_level *level, movement above,
                            uint32_t leaf) {
    const hbs_level *parent = level - 1;
    movement result = JUMPED;
    if (above == STEPPED && level->next_exists &&
        level->current.leaf == last_leaf(&level->current)) {
        hbs_traversal_state spent = level->current;
        level->current = *level->next;
        *level->next = spent;
        result = move_within_tree(hypertree, &level->current, leaf) == STAYED ? STEPPED : JUMPED;
    } else {
        hypertree->derive(&level->current, &parent->current.tree, parent->current.leaf);
        hbs_traversal_build(&hypertree->builder, &level->current, leaf);
    }
    level->root_unsigned = true;
    start_next(hypertree, level, parent);
    return result;
}

hbs_status hbs_hypertree_seek(hbs_hypertree *hypertree, const hbs_index *index) {
    unsigned shift = 0;
    for (unsigned i = 0; i < hypertree->levels; i++) {
        shift += hypertree->level[i].current.tree.height;
    }
    unsigned was_ready = hypertree->ready;
    movement moved = STAYED;
    for (hypertree->ready = 0; hypertree->ready < hypertree->levels; hypertree->ready++) {
        hbs_level *level = &hypertree->level[hypertree->ready];
        shift -= level->current.tree.height;
        uint32_t leaf = hbs_index_bits(index, shift, level->current.tree.height);
        if (hypertree->ready >= was_ready) {
            moved = JUMPED;
        }
        if (moved == STAYED) {
            moved = move_within_tree(hypertree, &level->current, leaf);
        } else if (hypertree->ready == 0) {
            hbs_traversal_build(&hypertree->builder, &level->current, leaf);
        } else {
            moved = change_tree(hypertree, level, moved, leaf);
        }
        grow_next(hypertree, level);
        if (hypertree->builder.cancelled) {
            break;
        }
    }
    return hbs_builder_finish(&hypertree->builder);
}
