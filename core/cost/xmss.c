#include "cost/model.h"

#include "api/descriptors/portable.h"
#include "hash/chacha.h"
#include "merkle/wots.h"
#include "schemes/xmss/tweak.h"

static const hbs_kernels *kernels_for(const hbs_xmss_params *params) {
    return hbs_verifier_kernels(&hbs_xmss_portable_verifier, hbs_xmss_kernel_id(params));
}

/* A domain separator and a key. */
static size_t keyed_bytes(const hbs_xmss_params *params) {
    return hbs_xmss_pad_bytes(params->n) + params->n;
}

/* A key, a mask or a secret, from `bytes` after the keyed start. */
static hbs_cost derived(const hbs_xmss_params *params, size_t bytes) {
    const hbs_kernels *kernels = kernels_for(params);
    if (params->hash == HBS_CHACHA) {
        return hbs_cost_hash(kernels->helpers[HBS_XMSS_STREAM], 0, HBS_CHACHA_INPUT_BYTES,
                             params->n);
    }
    size_t cached = params->form == HBS_XMSS_SIMPLE ? 0 : keyed_bytes(params);
    return hbs_cost_hash(kernels->hash, cached, keyed_bytes(params) - cached + bytes, params->n);
}

static hbs_cost tweaked(const hbs_xmss_params *params, size_t values) {
    const hbs_hash *hash = kernels_for(params)->hash;
    size_t n = params->n;
    if (params->form != HBS_XMSS_ROBUST) {
        return hbs_cost_hash(hash, 0, n + HBS_XMSS_ADDRESS_BYTES + values * n, n);
    }
    hbs_cost cost = hbs_cost_hash(
        hash, 0, (params->hash == HBS_CHACHA ? n : keyed_bytes(params)) + values * n, n);
    hbs_cost_add(&cost, (double)(1 + values), derived(params, HBS_XMSS_ADDRESS_BYTES));
    return cost;
}

static hbs_level_costs level_costs(const hbs_cost_query *query, unsigned depth) {
    const hbs_xmss_params *params = &query->params->xmss;
    size_t n = params->n;
    unsigned chains = hbs_wots_chains(params->n, HBS_XMSS_DIGIT_BITS);
    hbs_level_costs costs = {
        .tree = {
            .n = params->n,
            .height = params->h / params->d,
            .digit_bits = HBS_XMSS_DIGIT_BITS,
            .secrets = hbs_cost_times(chains, derived(params, n + HBS_XMSS_ADDRESS_BYTES)),
            .step = tweaked(params, 1),
            .ends = params->form == HBS_XMSS_ROBUST ? hbs_cost_times(chains - 1, tweaked(params, 2))
                                                    : tweaked(params, chains),
            .node = tweaked(params, 2),
        }};
    /* Upper layers sign a root as it is. */
    if (depth + 1 == params->d) {
        const hbs_hash *hash = kernels_for(params)->helpers[HBS_XMSS_MESSAGE_HASH];
        costs.randomize = hbs_cost_hash(hash, 0, keyed_bytes(params) + sizeof(hbs_index), n);
        costs.digest =
            hbs_cost_hash(hash, 0, keyed_bytes(params) + 2 * n + query->message_bytes, n);
    }
    return costs;
}

void hbs_xmss_cost(hbs_cost *sum, const hbs_cost_query *query) {
    const hbs_xmss_params *params = &query->params->xmss;
    hbs_cost state = hbs_cost_prefix(kernels_for(params)->hash,
                                     params->hash == HBS_CHACHA ? 0 : keyed_bytes(params));
    hbs_stateful_costs key = {.levels = params->d, .level = level_costs};
    key.open_signer = key.open_verifier =
        hbs_cost_times(params->form == HBS_XMSS_ROBUST ? 1 : 0, state);
    hbs_cost_add(&key.open_signer, params->form == HBS_XMSS_SIMPLE ? 0 : 1, state);
    hbs_stateful_cost(sum, query, &key);
}
