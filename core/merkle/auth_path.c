#include "merkle/auth_path.h"

#include <string.h>

void hbs_path_step(const hbs_tree *tree, uint8_t *node, unsigned height, uint32_t index,
                   uint8_t *pair) {
    memcpy(pair + (index & 1) * tree->n, node, tree->n);
    tree->kernels->nodes(tree, node, height + 1, index >> 1, 1, pair);
}

void hbs_root_from_path(const hbs_tree *tree, uint8_t *node, uint32_t leaf, hbs_reader *path) {
    uint8_t pair[2 * HBS_MAX_N];
    for (unsigned height = 0; height < tree->height; height++, leaf >>= 1) {
        hbs_read(path, hbs_sibling_in(pair, tree, leaf), tree->n);
        hbs_path_step(tree, node, height, leaf, pair);
    }
}
