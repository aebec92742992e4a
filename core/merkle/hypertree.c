#include "merkle/hypertree.h"

#include "util/index.h"

static uint32_t last_leaf(const hbs_walk *walk) {
    return (UINT32_C(1) << walk->tree.height) - 1;
}

hbs_status hbs_forest_build_top(hbs_forest *forest) {
    if (forest->ready == 0) {
        hbs_walk_build(&forest->builder, &forest->level[0].now, 0);
        forest->ready = forest->builder.cancelled ? 0 : 1;
    }
    return hbs_builder_finish(&forest->builder);
}

/* Names the tree that follows the level's current one, if the key has one. */
static void start_next(hbs_forest *forest, hbs_level *level, const hbs_level *parent) {
    bool same_parent = parent->now.leaf < last_leaf(&parent->now);
    level->next_exists = level->next != NULL && (same_parent || parent->next_exists);
    level->next_leaves = 0;
    if (level->next_exists) {
        level->next->leaf = 0;
        forest->derive(level->next, same_parent ? &parent->now.tree : &parent->next->tree,
                       same_parent ? parent->now.leaf + 1 : 0);
    }
}

/* Keeps the next tree one leaf ahead, so that it is whole when the current one is used up. */
static void grow_next(hbs_forest *forest, hbs_level *level) {
    uint32_t wanted = level->now.leaf + 1;
    if (level->next_exists && level->next_leaves < wanted) {
        hbs_walk_grow(&forest->builder, level->next, level->next_stack, level->next_leaves,
                      wanted - level->next_leaves);
        level->next_leaves = wanted;
    }
}

typedef enum {
    STAYED,
    STEPPED, /* to the very next leaf, in this tree or the next */
    JUMPED
} movement;

static movement move_within_tree(hbs_forest *forest, hbs_walk *walk, uint32_t leaf) {
    uint32_t previous = walk->leaf;
    if (leaf == previous) {
        return STAYED;
    }
    walk->strategy->move(&forest->builder, walk, leaf);
    return leaf == previous + 1 ? STEPPED : JUMPED;
}

static movement change_tree(hbs_forest *forest, hbs_level *level, movement above, uint32_t leaf) {
    const hbs_level *parent = level - 1;
    movement result = JUMPED;
    if (above == STEPPED && level->next_exists && level->now.leaf == last_leaf(&level->now)) {
        hbs_walk spent = level->now;
        level->now = *level->next;
        *level->next = spent;
        result = move_within_tree(forest, &level->now, leaf) == STAYED ? STEPPED : JUMPED;
    } else {
        forest->derive(&level->now, &parent->now.tree, parent->now.leaf);
        hbs_walk_build(&forest->builder, &level->now, leaf);
    }
    level->root_unsigned = true;
    start_next(forest, level, parent);
    return result;
}

hbs_status hbs_forest_seek(hbs_forest *forest, const hbs_index *index) {
    unsigned shift = 0;
    for (unsigned i = 0; i < forest->levels; i++) {
        shift += forest->level[i].now.tree.height;
    }
    unsigned was_ready = forest->ready;
    movement moved = STAYED;
    for (forest->ready = 0; forest->ready < forest->levels; forest->ready++) {
        hbs_level *level = &forest->level[forest->ready];
        shift -= level->now.tree.height;
        uint32_t leaf = hbs_index_bits(index, shift, level->now.tree.height);
        if (forest->ready >= was_ready) {
            moved = JUMPED;
        }
        if (moved == STAYED) {
            moved = move_within_tree(forest, &level->now, leaf);
        } else if (forest->ready == 0) {
            hbs_walk_build(&forest->builder, &level->now, leaf);
        } else {
            moved = change_tree(forest, level, moved, leaf);
        }
        grow_next(forest, level);
        if (forest->builder.cancelled) {
            break;
        }
    }
    return hbs_builder_finish(&forest->builder);
}
