#include "schemes/slh/params.h"

#include "merkle/wots.h"

const hbs_slh_params hbs_slh_standard[HBS_SLH_STANDARD_SHAPES] = {
    {0, 16, 63, 7, 12, 14, 4}, {0, 16, 66, 22, 6, 33, 4}, {0, 24, 63, 7, 14, 17, 4},
    {0, 24, 66, 22, 8, 33, 4}, {0, 32, 64, 8, 14, 22, 4}, {0, 32, 68, 17, 9, 35, 4},
};

hbs_params hbs_standard_slh_set(unsigned place) {
    hbs_params set = {.family = HBS_SLH_DSA,
                      .slh = hbs_slh_standard[place % HBS_SLH_STANDARD_SHAPES]};
    set.slh.hash = place < HBS_SLH_STANDARD_SHAPES ? HBS_SHA256 : HBS_SHAKE256;
    return set;
}

unsigned hbs_slh_standard_shape(const hbs_slh_params *params) {
    hbs_slh_params shape = *params;
    shape.hash = 0;
    unsigned i = 0;
    while (i < HBS_SLH_STANDARD_SHAPES && memcmp(&hbs_slh_standard[i], &shape, sizeof shape) != 0) {
        i++;
    }
    return i;
}

/* The limits are those of the address: 64 bits of tree, and 32 of node index. */
hbs_status hbs_slh_check(const hbs_slh_params *slh) {
    if (slh->hash != HBS_SHA256 && slh->hash != HBS_SHAKE256) {
        return HBS_SLH_HASH;
    }
    if (slh->n != 16 && slh->n != 24 && slh->n != 32) {
        return HBS_SLH_N;
    }
    if (slh->d == 0 || slh->h == 0 || slh->h % slh->d != 0 || hbs_slh_tree_height(slh) > 30 ||
        slh->h - hbs_slh_tree_height(slh) > 64) {
        return HBS_SLH_SHAPE;
    }
    if (slh->k == 0 || slh->a == 0 || slh->a > 30 || (uint64_t)slh->k << slh->a > UINT32_MAX) {
        return HBS_SLH_FORS;
    }
    return slh->lg_w >= 2 && slh->lg_w <= 8 ? HBS_OK : HBS_SLH_WINTERNITZ;
}

size_t hbs_slh_signature_bytes(const hbs_slh_params *slh) {
    size_t chains = hbs_wots_chains(slh->n, slh->lg_w);
    return slh->n * (1 + slh->k * (slh->a + (size_t)1) + slh->h + slh->d * chains);
}

hbs_shape hbs_slh_shape(const hbs_params *params) {
    const hbs_slh_params *slh = &params->slh;
    hbs_status status = hbs_slh_check(slh);
    if (status != HBS_OK) {
        return (hbs_shape){.status = status};
    }
    size_t n = slh->n;
    return (hbs_shape){
        .research =
            params->family != HBS_SLH_DSA || hbs_slh_standard_shape(slh) == HBS_SLH_STANDARD_SHAPES,
        .total_height = slh->h,
        .top_height = hbs_slh_tree_height(slh),
        .public_key_bytes = 2 * n,
        .signature_bytes = hbs_slh_signature_bytes(slh),
        .seed_bytes = 3 * n,
        .random_bytes = n,
        .stored_root_bytes = n,
        .signing_leaves =
            ((uint64_t)slh->k << slh->a) + ((uint64_t)slh->d << hbs_slh_tree_height(slh)),
    };
}
