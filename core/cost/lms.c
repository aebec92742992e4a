#include "cost/model.h"

#include "api/descriptors/portable.h"
#include "merkle/wots.h"
#include "schemes/lms/tweak.h"

/* A hash of the level's, over the common prefix and `bytes` more. */
static hbs_cost tagged(const hbs_lms_level *level, uint64_t bytes, size_t out_bytes) {
    const hbs_hash *hash = hbs_verifier_kernels(&hbs_lms_portable_verifier, level->hash)->hash;
    return hbs_cost_hash(hash, 0, HBS_LMS_PREFIX_BYTES + bytes, out_bytes);
}

static hbs_level_costs level_costs(const hbs_cost_query *query, unsigned depth) {
    const hbs_lms_params *params = &query->params->lms;
    const hbs_lms_level *level = &params->level[depth];
    size_t n = level->n, chains = hbs_wots_chains(level->n, level->w);
    uint64_t signed_bytes =
        depth + 1 == params->levels ? query->message_bytes : hbs_lms_key_bytes(level + 1);
    hbs_cost step = tagged(level, 1 + n, n);
    hbs_level_costs costs = {
        .tree = {level->n, level->h, level->w, hbs_cost_times((double)chains, step), step,
                 tagged(level, chains * n, n), tagged(level, 2 * n, n)},
        .randomize = step,
        .digest = tagged(level, n + signed_bytes, n),
    };
    hbs_cost_add(&costs.tree.ends, 1, tagged(level, n, n));
    if (depth > 0) {
        const hbs_lms_level *parent = level - 1;
        costs.derive = tagged(parent, 1U + parent->n, n);
        hbs_cost_add(&costs.derive, 1, tagged(parent, 1U + parent->n, HBS_LMS_ID_BYTES));
    }
    return costs;
}

void hbs_lms_cost(hbs_cost *levels, const hbs_cost_query *query) {
    hbs_stateful_costs key = {
        .levels = query->params->lms.levels, .by_level = true, .level = level_costs};
    hbs_stateful_cost(levels, query, &key);
}
