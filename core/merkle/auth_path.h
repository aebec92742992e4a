#ifndef HBS_MERKLE_AUTH_PATH_H
#define HBS_MERKLE_AUTH_PATH_H

#include "merkle/tree.h"
#include "util/reader.h"

/* Reads an authentication path, lowest node first, and replaces the leaf's `node` by the root. */
void hbs_root_from_path(const hbs_tree *tree, uint8_t *node, uint32_t leaf, hbs_reader *path);

/* Replaces `node`, which has `index` at `height`, by its parent. The sibling must already be in
 * `pair`, at the place that hbs_sibling_in gives. */
void hbs_path_step(const hbs_tree *tree, uint8_t *node, unsigned height, uint32_t index,
                   uint8_t *pair);

static inline uint8_t *hbs_sibling_in(uint8_t *pair, const hbs_tree *tree, uint32_t index) {
    return pair + (~index & 1) * tree->n;
}

#endif
