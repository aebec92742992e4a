/* The signer's stored subtrees. The host stores them, and makes them on several threads. */
#include "signer.h"

#include "hbs_parts.h"

#include <string.h>

IMPORT("readPart") bool host_read_subtree(unsigned level, uint32_t number, uint8_t *out);

static hbs_subtree_id target;
static hbs_level_shape target_level;

/* Leaves the shape in the window. */
EXPORT("levelShape") bool level_shape(unsigned level) {
    hbs_level_shape shape = {0};
    bool exists = hbs_level_of(&shape, &selected, level);
    memcpy(window, &shape, sizeof shape);
    return exists;
}

/* Selects the tree for the next two calls, by its level and the index in the window. */
EXPORT("aimAtTree") void select_tree(unsigned level) {
    memcpy(&target.index, window, sizeof target.index);
    target.level = level;
    hbs_level_of(&target_level, &selected, level);
}

EXPORT("makePart") hbs_status make_subtree(uint32_t number) {
    target.number = number;
    return hbs_subtree_make(&signer, &target, window, target_level.subtree_bytes);
}

EXPORT("checkPart") hbs_status check_subtree(uint32_t number) {
    target.number = number;
    return hbs_subtree_check(&signer, &target, window, target_level.subtree_bytes);
}

static bool read_subtree(void *context, unsigned level, uint32_t number, uint8_t *out,
                         size_t size) {
    (void)context;
    (void)size;
    return host_read_subtree(level, number, out);
}

EXPORT("useParts") hbs_status use_subtrees(void) {
    static const hbs_subtree_store store = {.read = read_subtree};
    return hbs_signer_use_subtrees(&signer, &store);
}
