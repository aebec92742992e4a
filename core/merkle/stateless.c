#include "merkle/stateless.h"

#include "merkle/wots.h"

hbs_status hbs_stateless_load(hbs_signer *signer, const hbs_index *index) {
    (void)index;
    hbs_stateless *key = signer->work;
    if (key->has_root) {
        return HBS_OK;
    }
    uint8_t root[HBS_MAX_N];
    hbs_writer nowhere = {0};
    hbs_tree_open(&key->builder, &key->top, root, key->top_leaf, &nowhere);
    hbs_status status = hbs_builder_finish(&key->builder);
    if (status != HBS_OK) {
        return status;
    }
    hbs_declassify(root, key->top.n);
    /* Sets that differ only in w share their secrets, so a signature under the wrong one would
     * give away the true key's chain values. It must be refused before its first byte. */
    if (key->root_given && memcmp(root, key->root, key->top.n) != 0) {
        return HBS_WRONG_ROOT;
    }
    memcpy(key->root, root, key->top.n);
    key->has_root = true;
    return HBS_OK;
}

void hbs_stateless_set_top_leaf(hbs_stateless *key, uint64_t number, uint32_t leaf) {
    unsigned below = key->top.layer;
    key->top_leaf = below == 0 ? leaf : (uint32_t)(number >> (below - 1) * key->top.height);
}

void hbs_stateless_sign(hbs_stateless *key, uint64_t number, uint32_t leaf, uint8_t *node,
                        hbs_writer *writer) {
    hbs_tree tree = key->top;
    tree.layer = 0;
    tree.number = number;
    while (tree.layer <= key->top.layer && writer->status == HBS_OK) {
        hbs_wots_sign(&tree, leaf, node, writer);
        hbs_tree_open(&key->builder, &tree, node, leaf, writer);
        leaf = hbs_layer_up(&tree);
    }
    hbs_declassify(node, tree.n);
    if (memcmp(node, key->root, tree.n) != 0) {
        hbs_write_fail(writer, HBS_WRONG_ROOT);
    }
}
