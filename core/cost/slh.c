#include "cost/model.h"

#include "api/descriptors/portable.h"
#include "merkle/wots.h"
#include "schemes/slh/tweak.h"

/* PK.seed, with its padding in the SHA2 sets. */
static size_t seed_bytes(const hbs_slh_params *params, const hbs_hash *hash) {
    return params->hash == HBS_SHA256 ? hash->block_bytes : params->n;
}

static hbs_cost tweaked(const hbs_slh_params *params, const hbs_hash *hash, size_t values) {
    return hbs_cost_hash(hash, seed_bytes(params, hash),
                         hbs_slh_address_bytes(params) + values * params->n, params->n);
}

static void add_message_costs(hbs_stateless_costs *key, const hbs_slh_params *params,
                              const hbs_hash *big, uint64_t message_bytes) {
    size_t n = params->n, digest_bytes = hbs_slh_digest_bytes(params),
           half_block = big->block_bytes / 2U;
    if (params->hash != HBS_SHA256) {
        key->randomize = hbs_cost_hash(big, 0, 2 * n + message_bytes, n);
        key->digest = hbs_cost_hash(big, 0, 3 * n + message_bytes, digest_bytes);
        return;
    }
    size_t mgf1_blocks = (digest_bytes + half_block - 1) / half_block;
    key->randomize = hbs_cost_hash(big, 0, big->block_bytes + n + message_bytes, half_block);
    hbs_cost_add(&key->randomize, 1, hbs_cost_hash(big, 0, big->block_bytes + half_block, n));
    key->digest = hbs_cost_hash(big, 0, 3 * n + message_bytes, half_block);
    hbs_cost_add(&key->digest, (double)mgf1_blocks,
                 hbs_cost_hash(big, 0, 2 * n + half_block + 4, half_block));
}

hbs_cost hbs_slh_cost(const hbs_cost_query *query) {
    const hbs_slh_params *params = &query->params->slh;
    const hbs_kernels *kernels =
        hbs_verifier_kernels(&hbs_slh_portable_verifier, hbs_slh_kernel_id(params));
    const hbs_hash *big = kernels->helpers[HBS_SLH_BIG_HASH];
    unsigned chains = hbs_wots_chains(params->n, params->lg_w);
    hbs_cost f = hbs_cost_as(HBS_COMPONENT_STEPS, tweaked(params, kernels->hash, 1));
    hbs_cost node = hbs_cost_as(HBS_COMPONENT_NODES, tweaked(params, big, 2));
    hbs_stateless_costs key = {
        .layers = params->d,
        .tree = {params->n, hbs_slh_tree_height(params), params->lg_w, hbs_cost_times(chains, f), f,
                 tweaked(params, big, chains), node},
        .open = hbs_cost_prefix(kernels->hash, seed_bytes(params, kernels->hash)),
        .few_time_sign = tweaked(params, big, params->k),
        .few_time_recover = tweaked(params, big, params->k),
    };
    hbs_cost_add(&key.open, big == kernels->hash ? 0 : 1,
                 hbs_cost_prefix(big, seed_bytes(params, big)));
    /* The pure mode puts two bytes before the message. */
    add_message_costs(&key, params, big,
                      query->message_bytes + (query->params->family == HBS_SLH_DSA ? 2 : 0));

    hbs_cost_add(&key.few_time_sign, params->k, f);
    hbs_cost_add(&key.few_time_sign, params->k,
                 hbs_cost_subtree(hbs_cost_times(2, f), node, params->a));
    hbs_cost_add(&key.few_time_recover, params->k, f);
    hbs_cost_add(&key.few_time_recover, params->k * params->a, node);
    return hbs_stateless_cost(query, &key);
}
