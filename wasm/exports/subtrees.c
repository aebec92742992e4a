/* The signer's stored subtrees. The host stores them, and makes them on several threads. */
#include "signer.h"

#include "hbs_parts.h"

#include <string.h>

IMPORT("readSubtree") bool host_read_subtree(unsigned level, uint32_t number, uint8_t *out);

static hbs_subtree_id target;
static hbs_level_shape target_level;

/* NULL past the last level. */
EXPORT("levelShape") const hbs_level_shape *level_shape(unsigned level) {
    static hbs_level_shape shape;
    return hbs_level_of(&shape, &selected, level) ? &shape : NULL;
}

/* Selects the tree for the next two calls, by its level and the index in the window. */
EXPORT("selectTree") void select_tree(unsigned level) {
    memcpy(&target.index, window, sizeof target.index);
    target.level = level;
    hbs_level_of(&target_level, &selected, level);
}

EXPORT("makeSubtree") hbs_status make_subtree(uint32_t number) {
    target.number = number;
    return hbs_subtree_make(&signer, &target, window, target_level.subtree_bytes);
}

EXPORT("checkSubtree") hbs_status check_subtree(uint32_t number) {
    target.number = number;
    return hbs_subtree_check(&signer, &target, window, target_level.subtree_bytes);
}

static bool read_subtree(void *context, unsigned level, uint32_t number, uint8_t *out,
                         size_t size) {
    (void)context;
    (void)size;
    return host_read_subtree(level, number, out);
}

EXPORT("useSubtrees") hbs_status use_subtrees(void) {
    static const hbs_subtree_store store = {.read = read_subtree};
    return hbs_signer_use_subtrees(&signer, &store);
}
