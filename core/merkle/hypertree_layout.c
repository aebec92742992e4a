/* Divides a signer's memory among its levels, and so picks each level's traversal. */
#include "merkle/hypertree.h"

static hbs_tree tree_at(const hbs_hypertree_spec *spec, unsigned level) {
    hbs_tree tree = {0};
    spec->describe(&tree, spec->signing, spec->params, level);
    return tree;
}

/* How a level is traversed. With `builds_next` it has a second state, for its next tree. */
typedef struct {
    const hbs_strategy *strategy;
    unsigned floor;
    size_t kept_bytes;
    bool builds_next;
} plan;

static plan no_plan(const hbs_tree *tree) {
    return (plan){.strategy = &hbs_path_only, .floor = tree->height};
}

static plan bds_plan(const hbs_tree *tree, unsigned level) {
    return (plan){
        .strategy = &hbs_bds, .kept_bytes = hbs_bds_bytes(tree), .builds_next = level > 0};
}

static plan cache_plan(const hbs_tree *tree, unsigned level, unsigned floor) {
    return (plan){&hbs_node_cache, floor, hbs_node_cache_bytes(tree, floor), level > 0};
}

/* The bytes that a plan needs beyond no_plan. They do not depend on the size of a pointer, so equal
 * memory picks equal plans on every target. A full H25 cache overflows 32 bits. */
static uint64_t plan_bytes(const plan *chosen) {
    return (uint64_t)hbs_aligned(chosen->kept_bytes) * (chosen->builds_next ? 2 : 1);
}

static void place_traversal(hbs_traversal_state *HBS_NO_MEMMOVE traversal, hbs_arena *arena,
                            const hbs_hypertree_spec *spec, const hbs_tree *tree,
                            const plan *chosen) {
    *traversal =
        (hbs_traversal_state){.tree = *tree, .strategy = chosen->strategy, .floor = chosen->floor};
    traversal->seeds = hbs_arena_take(arena, spec->seed_bytes);
    traversal->path = hbs_arena_take(arena, (tree->height + 1U) * tree->n);
    traversal->kept = hbs_arena_take(arena, chosen->kept_bytes);
}

static hbs_level place_level(hbs_arena *arena, const hbs_hypertree_spec *spec, const hbs_tree *tree,
                             const plan *chosen) {
    hbs_level level = {0};
    place_traversal(&level.current, arena, spec, tree, chosen);
    if (chosen->builds_next) {
        hbs_traversal_state counted_only;
        level.next = hbs_arena_take(arena, sizeof(hbs_traversal_state));
        place_traversal(level.next == NULL ? &counted_only : level.next, arena, spec, tree, chosen);
        level.next_stack = hbs_arena_take(arena, (size_t)tree->height * tree->n);
    }
    return level;
}

static void place_shared(hbs_hypertree *hypertree, hbs_arena *arena,
                         const hbs_hypertree_spec *spec) {
    hbs_builder_needs needs = {0};
    for (unsigned i = 0; i < spec->levels; i++) {
        hbs_tree tree = tree_at(spec, i);
        hbs_builder_need(&needs, &tree);
    }
    *hypertree = (hbs_hypertree){.levels = spec->levels, .derive = spec->derive};
    hypertree->level = hbs_arena_take(arena, spec->levels * sizeof(hbs_level));
    hbs_builder_place(&hypertree->builder, arena, &needs);
}

size_t hbs_hypertree_bytes(const hbs_hypertree_spec *spec, hbs_traversal traversal) {
    hbs_hypertree counted_only;
    hbs_arena arena = {0};
    uint64_t caches = 0;
    place_shared(&counted_only, &arena, spec);
    for (unsigned i = 0; i < spec->levels; i++) {
        hbs_tree tree = tree_at(spec, i);
        plan base = traversal == HBS_TRAVERSAL_NONE ? no_plan(&tree) : bds_plan(&tree, i);
        place_level(&arena, spec, &tree, &base);
        if (traversal == HBS_TRAVERSAL_CACHE) {
            plan full = cache_plan(&tree, i, 0);
            caches += plan_bytes(&full) - plan_bytes(&base);
        }
    }
    return caches > SIZE_MAX / 2 ? SIZE_MAX : arena.used + (size_t)caches;
}

/* The deepest cache that fits in `spare` plus the memory of BDS. A cache costs `floor` leaves per
 * signature on average, but up to 2^floor. So BDS is better than a floor above h/4. */
static plan best_plan(const hbs_tree *tree, unsigned level, size_t *spare) {
    plan bds = bds_plan(tree, level);
    for (unsigned floor = 0; floor <= tree->height / 4U; floor++) {
        plan cache = cache_plan(tree, level, floor);
        if (plan_bytes(&cache) <= *spare + plan_bytes(&bds)) {
            *spare = (size_t)(*spare + plan_bytes(&bds) - plan_bytes(&cache));
            return cache;
        }
    }
    return bds;
}

void hbs_hypertree_open(hbs_hypertree *hypertree, const hbs_hypertree_spec *spec, uint8_t *memory,
                        size_t size) {
    hbs_arena arena = {.base = memory};
    place_shared(hypertree, &arena, spec);
    size_t bds_bytes = hbs_hypertree_bytes(spec, HBS_TRAVERSAL_BDS);
    size_t spare = size - hbs_min(size, bds_bytes);
    /* The bottom level moves with every signature, so it gets the spare memory first. */
    for (unsigned i = spec->levels; i-- > 0;) {
        hbs_tree tree = tree_at(spec, i);
        tree.scratch = hypertree->builder.scratch;
        plan chosen = size < bds_bytes ? no_plan(&tree) : best_plan(&tree, i, &spare);
        hypertree->level[i] = place_level(&arena, spec, &tree, &chosen);
    }
}
