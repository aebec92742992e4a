/* LMS and HSS parameter sets, type codes and sizes (RFC 8554, RFC 9858). */
#ifndef HBS_SCHEMES_LMS_PARAMS_H
#define HBS_SCHEMES_LMS_PARAMS_H

#include "merkle/tree.h"
#include "schemes/shape.h"

#define HBS_LMS_ID_BYTES 16
#define HBS_LMS_MAX_N 32
#define HBS_LMS_MAX_HEIGHT (HBS_LIMIT_HEIGHT < 25 ? HBS_LIMIT_HEIGHT : 25)
#define HBS_LMS_MAX_LEVELS                                                                         \
    (HBS_LIMIT_LEVELS < HBS_HSS_MAX_LEVELS ? HBS_LIMIT_LEVELS : HBS_HSS_MAX_LEVELS)

/* An LMS public key is u32(LMS code) || u32(LM-OTS code) || I || root. */
#define HBS_LMS_CODES_BYTES 8
#define HBS_LMS_ROOT_OFFSET (HBS_LMS_CODES_BYTES + HBS_LMS_ID_BYTES)
#define HBS_LMS_MAX_KEY_BYTES (HBS_LMS_ROOT_OFFSET + HBS_LMS_MAX_N)

static inline bool hbs_lms_is_family(const hbs_params *params) {
    return params->family == HBS_LMS || params->family == HBS_HSS;
}

/* HSS puts a level count before both key and signature. */
static inline size_t hbs_lms_prefix_bytes(const hbs_params *params) {
    return params->family == HBS_HSS ? 4 : 0;
}

static inline size_t hbs_lms_key_bytes(const hbs_lms_level *level) {
    return HBS_LMS_ROOT_OFFSET + (size_t)level->n;
}

size_t hbs_lms_signature_bytes(const hbs_lms_level *level);

/* The bytes of an HSS signature between its level count and its last LMS signature. */
size_t hbs_lms_upper_bytes(const hbs_lms_params *params);

hbs_status hbs_lms_check_level(const hbs_lms_level *level);
hbs_shape hbs_lms_shape(const hbs_params *params);

uint32_t hbs_lms_tree_code(const hbs_lms_level *level);
uint32_t hbs_lms_ots_code(const hbs_lms_level *level);
hbs_status hbs_lms_decode(hbs_lms_level *level, const uint8_t codes[HBS_LMS_CODES_BYTES]);

/* Reads the level count and the top level from a key, and checks them against `params`. They are
 * set even if the result is HBS_KEY_MISMATCH or HBS_KEY_RESEARCH. */
hbs_status hbs_lms_read_key(uint32_t *levels, hbs_lms_level *top, const hbs_params *params,
                            const uint8_t *key, size_t key_bytes);

/* Whether `params` allows a tree of this kind at that depth. */
bool hbs_lms_allows(const hbs_params *params, uint32_t depth, const hbs_lms_level *level);

void hbs_lms_shape_tree(hbs_tree *tree, const hbs_lms_level *level);

#endif
