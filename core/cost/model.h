/* The terms that each family's cost is a sum of. Each mirrors a function of core/merkle, and the
 * tests compare the two with a counting hash. */
#ifndef HBS_COST_MODEL_H
#define HBS_COST_MODEL_H

#include "cost/calibration.h"
#include "merkle/tree.h"

typedef struct {
    const hbs_params *params;
    hbs_operation operation;
    hbs_traversal traversal;
    uint64_t message_bytes;
} hbs_cost_query;

void hbs_lms_cost(hbs_cost *levels, const hbs_cost_query *query);
void hbs_xmss_cost(hbs_cost *sum, const hbs_cost_query *query);
hbs_cost hbs_slh_cost(const hbs_cost_query *query);
hbs_cost hbs_sphincs256_cost(const hbs_cost_query *query);

/* ---- Arithmetic ---- */

/* sum += times * term */
void hbs_cost_add(hbs_cost *sum, double times, hbs_cost term);
hbs_cost hbs_cost_times(double times, hbs_cost term);
/* The same work, all assigned to one component. */
hbs_cost hbs_cost_as(hbs_cost_component component, hbs_cost cost);
double hbs_power_of_two(unsigned exponent);

/* One hash of `bytes` more, from a copy of the state after `prefix` bytes. */
hbs_cost hbs_cost_hash(const hbs_hash *hash, size_t prefix, uint64_t bytes, size_t out_bytes);
/* The cost of absorbing that prefix. */
hbs_cost hbs_cost_prefix(const hbs_hash *hash, size_t prefix);

/* ---- One tree ---- */

typedef struct {
    double min, mean, max;
} hbs_steps;

/* The chain steps that a verifier takes. The signer takes all the others. */
hbs_steps hbs_verifier_steps(unsigned n, unsigned digit_bits);

typedef struct {
    unsigned n, height, digit_bits;
    hbs_cost secrets; /* of one one-time key */
    hbs_cost step;
    hbs_cost ends; /* from all chain ends to the leaf */
    hbs_cost node;
} hbs_tree_costs;

hbs_cost hbs_cost_leaf(const hbs_tree_costs *tree);
hbs_cost hbs_cost_subtree(hbs_cost leaf, hbs_cost node, unsigned height);
hbs_cost hbs_cost_tree(const hbs_tree_costs *tree);
hbs_cost hbs_cost_wots_sign(const hbs_tree_costs *tree);
/* From a one-time signature to the tree's root. */
hbs_cost hbs_cost_recover(const hbs_tree_costs *tree);

/* ---- Whole keys ---- */

typedef struct {
    hbs_tree_costs tree;
    hbs_cost derive;    /* the seeds of this level's tree, from its parent's */
    hbs_cost randomize; /* what a signer does before `digest` */
    hbs_cost digest;    /* of what this level signs */
} hbs_level_costs;

typedef struct {
    unsigned levels;
    bool by_level; /* or all added up in one */
    hbs_cost open_signer, open_verifier;
    hbs_level_costs (*level)(const hbs_cost_query *query, unsigned level);
} hbs_stateful_costs;

void hbs_stateful_cost(hbs_cost *sums, const hbs_cost_query *query, const hbs_stateful_costs *key);

typedef struct {
    unsigned layers;
    hbs_tree_costs tree;
    hbs_cost open;
    hbs_cost randomize; /* one pass */
    hbs_cost digest;
    hbs_cost few_time_sign, few_time_recover;
} hbs_stateless_costs;

hbs_cost hbs_stateless_cost(const hbs_cost_query *query, const hbs_stateless_costs *key);

#endif
