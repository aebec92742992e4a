/* The levels of a set, and their places in its signatures. */
#include "api/params.h"
#include "api/subtrees/format.h"
#include "merkle/wots.h"
#include "schemes/lms/params.h"
#include "schemes/sphincs256/params.h"
#include "schemes/xmss/params.h"

static hbs_level_shape with_subtrees(unsigned height, size_t n) {
    return (hbs_level_shape){
        .height = height,
        .subtrees = UINT32_C(1) << (height - hbs_subtree_height(height)),
        .subtree_bytes = (uint32_t)hbs_subtree_bytes(height, n),
        .path_bytes = (uint32_t)(height * n),
    };
}

/* Here the one-time signature runs from q to the LMS type code, inclusive. */
static hbs_level_shape lms_level(const hbs_params *params, unsigned level) {
    const hbs_lms_level *levels = params->lms.level;
    hbs_level_shape shape = with_subtrees(levels[level].h, levels[level].n);
    size_t offset = hbs_lms_prefix_bytes(params);
    for (unsigned i = 0; i < level; i++) {
        offset += hbs_lms_signature_bytes(&levels[i]) + hbs_lms_key_bytes(&levels[i + 1]);
    }
    shape.one_time_offset = (uint32_t)offset;
    shape.one_time_bytes = (uint32_t)hbs_lms_signature_bytes(&levels[level]) - shape.path_bytes;
    shape.path_offset = shape.one_time_offset + shape.one_time_bytes;
    return shape;
}

/* The top layer comes last. */
static hbs_level_shape xmss_level(const hbs_params *params, unsigned level) {
    const hbs_xmss_params *set = &params->xmss;
    hbs_level_shape shape = with_subtrees(set->h / set->d, set->n);
    shape.one_time_bytes = (uint32_t)hbs_wots_chains(set->n, HBS_XMSS_DIGIT_BITS) * set->n;
    shape.one_time_offset = (uint32_t)hbs_signature_bytes(params) -
                            (level + 1) * (shape.one_time_bytes + shape.path_bytes);
    shape.path_offset = shape.one_time_offset + shape.one_time_bytes;
    return shape;
}

bool hbs_level_of(hbs_level_shape *shape, const hbs_params *params, unsigned level) {
    hbs_shape whole = hbs_shape_of(params);
    if (whole.status != HBS_OK) {
        return false;
    }
    if (hbs_lms_is_family(params) && level < params->lms.levels) {
        *shape = lms_level(params, level);
    } else if (hbs_xmss_is_family(params) && level < params->xmss.d) {
        *shape = xmss_level(params, level);
    } else if (!whole.stateful && level == 0) {
        *shape = with_subtrees(whole.top_height,
                               params->family == HBS_SPHINCS_256 ? HBS_S256_N : params->slh.n);
        shape->path_bytes = 0;
    } else {
        return false;
    }
    return true;
}
