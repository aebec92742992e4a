/* Makes and checks stored subtrees. */
#include "api/sign.h"
#include "api/subtrees/format.h"
#include "merkle/hypertree.h"
#include "merkle/stateless.h"
#include "util/index.h"

/* Room to derive any tree without moving the signer. Each level is derived from the one above, so
 * two slots alternate. */
typedef struct {
    hbs_traversal_state traversals[2];
    uint8_t seeds[2][HBS_MAX_TREE_SEED_BYTES];
} descent;

static const hbs_tree *descend(descent *path, const hbs_signer *signer, const hbs_subtree_id *id) {
    if (!hbs_is_stateful(&signer->params)) {
        return &((const hbs_stateless *)signer->work)->top;
    }
    const hbs_hypertree *hypertree = signer->work;
    const hbs_tree *tree = &hypertree->level[0].current.tree;
    unsigned shift = hbs_total_height(&signer->params);
    for (unsigned i = 1; i <= id->level; i++) {
        hbs_traversal_state *child = &path->traversals[i % 2];
        *child = (hbs_traversal_state){.seeds = path->seeds[i % 2]};
        child->tree = hypertree->level[i].current.tree;
        shift -= tree->height;
        hypertree->derive(child, tree, hbs_index_bits(&id->index, shift, tree->height));
        tree = &child->tree;
    }
    return tree;
}

static hbs_status check_id(const hbs_signer *signer, const hbs_subtree_id *id, size_t size) {
    hbs_level_shape shape;
    hbs_status status = hbs_signer_check_idle(signer);
    if (status != HBS_OK) {
        return status;
    }
    if (!hbs_level_of(&shape, &signer->params, id->level) || id->number >= shape.subtrees ||
        size != shape.subtree_bytes) {
        return HBS_BAD_CALL;
    }
    return hbs_index_fits(&id->index, hbs_total_height(&signer->params)) ? HBS_OK : HBS_EXHAUSTED;
}

hbs_status hbs_subtree_make(hbs_signer *signer, const hbs_subtree_id *id, uint8_t *out,
                            size_t size) {
    hbs_status status = check_id(signer, id, size);
    if (status != HBS_OK) {
        return status;
    }
    descent path;
    hbs_subtree_fill(signer->work, descend(&path, signer, id), signer->params.family, id->number,
                     out);
    hbs_wipe(&path, sizeof path);
    return hbs_builder_finish(signer->work);
}

hbs_status hbs_subtree_check(hbs_signer *signer, const hbs_subtree_id *id, const uint8_t *subtree,
                             size_t size) {
    hbs_status status = check_id(signer, id, size);
    if (status != HBS_OK) {
        return status;
    }
    descent path;
    bool authentic = hbs_subtree_is_authentic(descend(&path, signer, id), signer->params.family,
                                              id->number, subtree);
    hbs_wipe(&path, sizeof path);
    hbs_builder_finish(signer->work);
    return authentic ? HBS_OK : HBS_INVALID;
}
