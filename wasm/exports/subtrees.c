/* The signer's trees in parts. The host keeps them, and spreads their making over threads. */
#include "signer.h"

#include "hbs_parts.h"

#include <string.h>

IMPORT("readPart") bool host_read_part(unsigned level, uint32_t number, uint8_t *out);

static hbs_part_name aim;
static hbs_level_shape aimed_level;

/* Leaves the shape in the window. */
EXPORT("levelShape") bool level_shape(unsigned level) {
    hbs_level_shape shape = {0};
    bool exists = hbs_level_of(&shape, &selected, level);
    memcpy(window, &shape, sizeof shape);
    return exists;
}

/* Names the tree for the next two calls, by a level and the index in the window. */
EXPORT("aimAtTree") void aim_at_tree(unsigned level) {
    memcpy(&aim.index, window, sizeof aim.index);
    aim.level = level;
    hbs_level_of(&aimed_level, &selected, level);
}

EXPORT("makePart") hbs_status make_part(uint32_t number) {
    aim.number = number;
    return hbs_part_make(&signer, &aim, window, aimed_level.part_bytes);
}

EXPORT("checkPart") hbs_status check_part(uint32_t number) {
    aim.number = number;
    return hbs_part_check(&signer, &aim, window, aimed_level.part_bytes);
}

static bool read_part(void *context, unsigned level, uint32_t number, uint8_t *out, size_t size) {
    (void)context;
    (void)size;
    return host_read_part(level, number, out);
}

EXPORT("useParts") hbs_status use_parts(void) {
    static const hbs_part_store store = {.read = read_part};
    return hbs_signer_use_parts(&signer, &store);
}
