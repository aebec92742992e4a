#include "cost/model.h"

#include "merkle/traversal.h"

typedef struct {
    double leaves, nodes;
} tree_work;

static hbs_cost cost_of(const hbs_tree_costs *tree, tree_work work) {
    hbs_cost cost = hbs_cost_times(work.leaves, hbs_cost_leaf(tree));
    hbs_cost_add(&cost, work.nodes, hbs_cost_as(HBS_COMPONENT_NODES, tree->node));
    return cost;
}

static void add_subtrees(tree_work *work, double count, unsigned height) {
    work->leaves += count * hbs_power_of_two(height);
    work->nodes += count * (hbs_power_of_two(height) - 1);
}

/* All steps from a tree's first leaf to its last. */
static tree_work whole_traversal(hbs_traversal traversal, unsigned height) {
    tree_work work = {0};
    if (traversal == HBS_TRAVERSAL_NONE) {
        for (unsigned k = 0; k < height; k++) {
            add_subtrees(&work, hbs_power_of_two(height - k) - 1, k);
        }
    } else if (traversal == HBS_TRAVERSAL_BDS) {
        /* Each step makes one left node. Each task makes all right nodes but the first two. */
        add_subtrees(&work, 1, height - 1);
        for (unsigned k = 0; k < hbs_bds_tasks(height); k++) {
            add_subtrees(&work, hbs_power_of_two(height - k - 1) - 2, k);
        }
    }
    return work;
}

/* A bound on one step of a level, within its tree or to the next. */
static tree_work worst_step(hbs_traversal traversal, unsigned height, bool has_next) {
    tree_work work = {0};
    if (traversal == HBS_TRAVERSAL_NONE) {
        add_subtrees(&work, 1, height);
        return work;
    }
    if (traversal == HBS_TRAVERSAL_BDS) {
        double updates = hbs_bds_tasks(height) / 2.0;
        work = (tree_work){updates + 1, updates * hbs_bds_tasks(height) + 1};
    }
    if (has_next) {
        work = (tree_work){work.leaves + 1, work.nodes + height};
    }
    return work;
}

static hbs_cost one_time_signature(const hbs_level_costs *level) {
    hbs_cost cost = hbs_cost_wots_sign(&level->tree);
    hbs_cost_add(&cost, 1, level->randomize);
    hbs_cost_add(&cost, 1, level->digest);
    return cost;
}

/* Loading also derives a lower level's next tree, and makes its first leaf. */
static hbs_cost next_tree_setup(const hbs_cost_query *query, const hbs_level_costs *level) {
    hbs_cost cost = hbs_cost_leaf(&level->tree);
    hbs_cost_add(&cost, 1, level->derive);
    return hbs_cost_times(query->traversal == HBS_TRAVERSAL_NONE ? 0 : 1, cost);
}

/* One level's share of the cost of a signature. Over the key's life, the level has `trees` trees
 * and the key makes `total` signatures. */
static hbs_cost warm_signature(const hbs_cost_query *query, const hbs_level_costs *level,
                               bool bottom, double trees, double total) {
    const hbs_tree_costs *tree = &level->tree;
    hbs_cost signature = one_time_signature(level);
    hbs_cost life =
        hbs_cost_times(trees, cost_of(tree, whole_traversal(query->traversal, tree->height)));
    hbs_cost_add(&life, trees - 1, hbs_cost_tree(tree));
    hbs_cost_add(&life, trees - 1, level->derive);
    hbs_cost_add(&life, trees > 1 ? -1 : 0, next_tree_setup(query, level));
    /* An upper level has signed its first child at load. */
    hbs_cost_add(&life, trees * hbs_power_of_two(tree->height) - (bottom ? 0 : 1), signature);

    hbs_cost worst = cost_of(tree, worst_step(query->traversal, tree->height, trees > 1));
    hbs_cost_add(&worst, 1, level->derive);
    hbs_cost_add(&worst, 1, signature);
    hbs_cost cost = hbs_cost_times(1 / total, life);
    cost.min = hbs_cost_times(bottom ? 1 : 0, signature).min;
    cost.max = worst.max;
    return cost;
}

static hbs_cost level_share(const hbs_cost_query *query, const hbs_level_costs *level, bool bottom,
                            double trees) {
    bool top = trees == 1;
    hbs_cost cost = {0};
    switch (query->operation) {
    case HBS_OP_KEYGEN:
        return hbs_cost_times(top ? 1 : 0, hbs_cost_tree(&level->tree));
    case HBS_OP_LOAD:
        hbs_cost_add(&cost, 1, level->derive);
        hbs_cost_add(&cost, top ? 0 : 1, hbs_cost_tree(&level->tree));
        hbs_cost_add(&cost, top ? 0 : 1, next_tree_setup(query, level));
        hbs_cost_add(&cost, bottom ? 0 : 1, one_time_signature(level));
        return cost;
    case HBS_OP_SIGN:
        return warm_signature(query, level, bottom, trees,
                              hbs_power_of_two(hbs_total_height(query->params)));
    case HBS_OP_SIGN_UNCACHED:
        cost = one_time_signature(level);
        hbs_cost_add(&cost, 1, level->derive);
        hbs_cost_add(&cost, 1, hbs_cost_tree(&level->tree));
        return cost;
    default:
        cost = hbs_cost_recover(&level->tree);
        hbs_cost_add(&cost, 1, level->digest);
        return cost;
    }
}

void hbs_stateful_cost(hbs_cost *sums, const hbs_cost_query *query, const hbs_stateful_costs *key) {
    hbs_operation operation = query->operation;
    hbs_cost_add(sums, operation == HBS_OP_VERIFY ? 1 : 0, key->open_verifier);
    hbs_cost_add(sums, operation == HBS_OP_KEYGEN || operation == HBS_OP_SIGN_UNCACHED ? 1 : 0,
                 key->open_signer);
    double trees = 1;
    for (unsigned i = 0; i < key->levels; i++) {
        hbs_level_costs level = key->level(query, i);
        hbs_cost_add(&sums[key->by_level ? i : 0], 1,
                     level_share(query, &level, i == key->levels - 1, trees));
        trees *= hbs_power_of_two(level.tree.height);
    }
}
