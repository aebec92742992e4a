#include "cost/model.h"

#include "hash/blake.h"
#include "hash/chacha.h"
#include "schemes/sphincs256/params.h"

#define N ((size_t)HBS_S256_N)

hbs_cost hbs_sphincs256_cost(const hbs_cost_query *query) {
    hbs_cost f = hbs_cost_as(HBS_COMPONENT_STEPS, hbs_cost_hash(&hbs_chacha_sponge, 0, N, N));
    hbs_cost node =
        hbs_cost_as(HBS_COMPONENT_NODES, hbs_cost_hash(&hbs_chacha_sponge, 0, 2 * N, N));
    hbs_cost seed = hbs_cost_hash(&hbs_blake256, 0, N + 8, N);
    hbs_cost two_secrets = hbs_cost_as(
        HBS_COMPONENT_STEPS, hbs_cost_hash(&hbs_chacha_block, 0, HBS_CHACHA_INPUT_BYTES, 2 * N));
    hbs_cost above_cut = hbs_cost_times(HBS_HORST_CUT_NODES - 1, node);
    hbs_stateless_costs key = {
        .layers = HBS_S256_LAYERS,
        .tree = {N, HBS_S256_TREE_HEIGHT, HBS_S256_DIGIT_BITS, seed, f,
                 hbs_cost_times(HBS_S256_CHAINS - 1, node), node},
        .randomize = hbs_cost_hash(&hbs_blake512, 0, N + query->message_bytes, 2 * N),
        .digest = hbs_cost_hash(&hbs_blake512, 0,
                                N + HBS_S256_PUBLIC_KEY_BYTES + query->message_bytes, 2 * N),
        .few_time_sign = above_cut,
        .few_time_recover = above_cut,
    };
    hbs_cost_add(&key.tree.secrets, (HBS_S256_CHAINS + 1) / 2.0, two_secrets);

    /* Opening a leaf rebuilds its subtree. It also derives the leaf's secret twice and its
     * sibling's once, each from a separate block. That is two blocks more than the subtree
     * alone. */
    hbs_cost leaf = f;
    hbs_cost_add(&leaf, 0.5, two_secrets);
    hbs_cost_add(&key.few_time_sign, 1, seed);
    hbs_cost_add(&key.few_time_sign, HBS_HORST_CUT_NODES + HBS_HORST_OPENED,
                 hbs_cost_subtree(leaf, node, HBS_HORST_CUT));
    hbs_cost_add(&key.few_time_sign, 2 * HBS_HORST_OPENED, two_secrets);
    hbs_cost_add(&key.few_time_recover, HBS_HORST_OPENED, f);
    hbs_cost_add(&key.few_time_recover, HBS_HORST_OPENED * HBS_HORST_CUT, node);
    return hbs_stateless_cost(query, &key);
}
