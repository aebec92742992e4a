#include "cost/model.h"

#include "merkle/wots.h"

static double all_steps(const hbs_tree_costs *tree) {
    return hbs_wots_chains(tree->n, tree->digit_bits) * (hbs_power_of_two(tree->digit_bits) - 1);
}

static hbs_work work_of_steps(const hbs_tree_costs *tree, double steps) {
    return (hbs_work){steps * tree->step.mean.hashes, steps * tree->step.mean.compressions, steps};
}

static hbs_cost cost_of_steps(const hbs_tree_costs *tree, double min, double mean, double max) {
    return hbs_cost_as(HBS_COMPONENT_STEPS, (hbs_cost){.min = work_of_steps(tree, min),
                                                       .mean = work_of_steps(tree, mean),
                                                       .max = work_of_steps(tree, max)});
}

hbs_cost hbs_cost_leaf(const hbs_tree_costs *tree) {
    double all = all_steps(tree);
    hbs_cost cost = cost_of_steps(tree, all, all, all);
    hbs_cost_add(&cost, 1, hbs_cost_as(HBS_COMPONENT_SECRETS, tree->secrets));
    hbs_cost_add(&cost, 1, hbs_cost_as(HBS_COMPONENT_ENDS, tree->ends));
    return cost;
}

hbs_cost hbs_cost_subtree(hbs_cost leaf, hbs_cost node, unsigned height) {
    hbs_cost cost = hbs_cost_times(hbs_power_of_two(height), leaf);
    hbs_cost_add(&cost, hbs_power_of_two(height) - 1, hbs_cost_as(HBS_COMPONENT_NODES, node));
    return cost;
}

hbs_cost hbs_cost_tree(const hbs_tree_costs *tree) {
    return hbs_cost_subtree(hbs_cost_leaf(tree), tree->node, tree->height);
}

hbs_cost hbs_cost_wots_sign(const hbs_tree_costs *tree) {
    hbs_steps left = hbs_verifier_steps(tree->n, tree->digit_bits);
    double all = all_steps(tree);
    hbs_cost cost = cost_of_steps(tree, all - left.max, all - left.mean, all - left.min);
    cost.components[HBS_COMPONENT_DIGITS] = hbs_wots_chains(tree->n, tree->digit_bits);
    hbs_cost_add(&cost, 1, hbs_cost_as(HBS_COMPONENT_SECRETS, tree->secrets));
    return cost;
}

hbs_cost hbs_cost_recover(const hbs_tree_costs *tree) {
    hbs_steps steps = hbs_verifier_steps(tree->n, tree->digit_bits);
    hbs_cost cost = cost_of_steps(tree, steps.min, steps.mean, steps.max);
    cost.components[HBS_COMPONENT_DIGITS] = hbs_wots_chains(tree->n, tree->digit_bits);
    hbs_cost_add(&cost, 1, hbs_cost_as(HBS_COMPONENT_ENDS, tree->ends));
    hbs_cost_add(&cost, tree->height, hbs_cost_as(HBS_COMPONENT_NODES, tree->node));
    return cost;
}
