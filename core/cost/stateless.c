#include "cost/model.h"

hbs_cost hbs_stateless_cost(const hbs_cost_query *query, const hbs_stateless_costs *key) {
    hbs_operation operation = query->operation;
    hbs_cost cost = {0};
    if (operation == HBS_OP_KEYGEN || operation == HBS_OP_SIGN_UNCACHED) {
        hbs_cost_add(&cost, 1, key->open);
        hbs_cost_add(&cost, 1, hbs_cost_tree(&key->tree));
    }
    if (operation == HBS_OP_SIGN || operation == HBS_OP_SIGN_UNCACHED) {
        hbs_cost_add(&cost, 2, key->randomize);
        hbs_cost_add(&cost, 1, key->digest);
        hbs_cost_add(&cost, 1, key->few_time_sign);
        hbs_cost_add(&cost, key->layers, hbs_cost_wots_sign(&key->tree));
        hbs_cost_add(&cost, key->layers, hbs_cost_tree(&key->tree));
    }
    if (operation == HBS_OP_VERIFY) {
        hbs_cost_add(&cost, 1, key->open);
        hbs_cost_add(&cost, 1, key->digest);
        hbs_cost_add(&cost, 1, key->few_time_recover);
        hbs_cost_add(&cost, key->layers, hbs_cost_recover(&key->tree));
    }
    return cost;
}
