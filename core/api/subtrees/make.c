/* Making and checking a part by its name. */
#include "api/sign.h"
#include "api/subtrees/format.h"
#include "merkle/hypertree.h"
#include "merkle/stateless.h"
#include "util/index.h"

/* A tree that the signer need not stand in. Each level derives the next, so two take turns. */
typedef struct {
    hbs_walk walks[2];
    uint8_t seeds[2][HBS_MAX_TREE_SEED_BYTES];
} descent;

static const hbs_tree *descend(descent *way, const hbs_signer *signer, const hbs_part_name *name) {
    if (!hbs_is_stateful(&signer->params)) {
        return &((const hbs_stateless *)signer->work)->top;
    }
    const hbs_forest *forest = signer->work;
    const hbs_tree *tree = &forest->level[0].now.tree;
    unsigned shift = hbs_total_height(&signer->params);
    for (unsigned i = 1; i <= name->level; i++) {
        hbs_walk *child = &way->walks[i % 2];
        *child = (hbs_walk){.seeds = way->seeds[i % 2]};
        child->tree = forest->level[i].now.tree;
        shift -= tree->height;
        forest->derive(child, tree, hbs_index_bits(&name->index, shift, tree->height));
        tree = &child->tree;
    }
    return tree;
}

static hbs_status check_name(const hbs_signer *signer, const hbs_part_name *name, size_t size) {
    hbs_level_shape shape;
    hbs_status status = hbs_signer_check_idle(signer);
    if (status != HBS_OK) {
        return status;
    }
    if (!hbs_level_of(&shape, &signer->params, name->level) || name->number >= shape.parts ||
        size != shape.part_bytes) {
        return HBS_BAD_CALL;
    }
    return hbs_index_fits(&name->index, hbs_total_height(&signer->params)) ? HBS_OK : HBS_EXHAUSTED;
}

hbs_status hbs_part_make(hbs_signer *signer, const hbs_part_name *name, uint8_t *out, size_t size) {
    hbs_status status = check_name(signer, name, size);
    if (status != HBS_OK) {
        return status;
    }
    descent way;
    hbs_part_fill(signer->work, descend(&way, signer, name), signer->params.family, name->number,
                  out);
    hbs_wipe(&way, sizeof way);
    return hbs_builder_finish(signer->work);
}

hbs_status hbs_part_check(hbs_signer *signer, const hbs_part_name *name, const uint8_t *part,
                          size_t size) {
    hbs_status status = check_name(signer, name, size);
    if (status != HBS_OK) {
        return status;
    }
    descent way;
    bool sound =
        hbs_part_is_sound(descend(&way, signer, name), signer->params.family, name->number, part);
    hbs_wipe(&way, sizeof way);
    hbs_builder_finish(signer->work);
    return sound ? HBS_OK : HBS_INVALID;
}
