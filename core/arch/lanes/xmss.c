#include "arch/arch.h"
#include "schemes/xmss/tweak.h"

#ifdef HBS_ARCH_LANES
#include "arch/lanes/xmss.h"
#include "merkle/ltree.h"

void hbs_lanes_xmss_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                          unsigned count, const uint8_t *children) {
    if (count == 1) {
        hbs_xmss_nodes(tree, out, height, first, count, children);
        return;
    }
    uint32_t type = hbs_xmss_node_type(tree);
    hbs_lane_batch batch = {
        .job = {type, tree->key_pair, 2},
        .count = count,
        .place = height - 1,
        .position = first,
        .in = children,
        .in_stride = 2 * (size_t)tree->n,
    };
    hbs_lanes_hash(tree, out, &batch);
}

void hbs_lanes_xmss_secrets(const hbs_tree *tree, const hbs_chains *chains) {
    hbs_lane_batch batch = {
        .job = {HBS_XMSS_TYPE_CHAIN, chains->leaf, 0},
        .count = chains->count,
        .place = chains->first,
        .counts_places = true,
        .in = chains->values,
    };
    hbs_lanes_hash(tree, chains->values, &batch);
}

bool hbs_lanes_absorb_ltree(void *ltree, const uint8_t *ends, size_t size) {
    hbs_ltree *self = ltree;
    const hbs_tree *tree = &self->tree;
    uint8_t *nodes = hbs_chain_values(tree);
    if (ends != nodes || size != (size_t)tree->chains * tree->n ||
        tree->chains > 1 << (HBS_LTREE_NODES - 1)) {
        return false;
    }
    unsigned height = 0;
    for (unsigned count = tree->chains; count > 1; count -= count / 2) {
        tree->kernels->nodes(tree, nodes, ++height, 0, count / 2, nodes);
        if (count % 2 == 1) {
            memcpy(nodes + count / 2 * tree->n, nodes + (count - 1) * tree->n, tree->n);
        }
    }
    /* A count that is a power of two tells hbs_ltree_root that nothing is left to merge. */
    self->count = UINT32_C(1) << height;
    self->depth = 1;
    memcpy(hbs_ltree_stack(tree), nodes, tree->n);
    return true;
}
#endif
