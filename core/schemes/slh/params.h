/* SLH-DSA and SPHINCS+ parameter sets and sizes (FIPS 205, section 11). */
#ifndef HBS_SCHEMES_SLH_PARAMS_H
#define HBS_SCHEMES_SLH_PARAMS_H

#include "merkle/tree.h"
#include "schemes/shape.h"

#define HBS_SLH_MAX_N 32

/* The shapes of Table 2, each "s" before its "f". Their `hash` is not set. */
#define HBS_SLH_STANDARD_SHAPES 6
extern const hbs_slh_params hbs_slh_standard[HBS_SLH_STANDARD_SHAPES];

/* The sets of FIPS 205: those with SHA2, then those with SHAKE. */
#define HBS_STANDARD_SLH_SETS (2 * HBS_SLH_STANDARD_SHAPES)
hbs_params hbs_standard_slh_set(unsigned place);

/* The index of a set's shape in hbs_slh_standard, or HBS_SLH_STANDARD_SHAPES. */
unsigned hbs_slh_standard_shape(const hbs_slh_params *params);

static inline bool hbs_slh_is_family(const hbs_params *params) {
    return params->family == HBS_SLH_DSA || params->family == HBS_SPHINCS_PLUS;
}

/* Above n = 16, the SHA2 sets hash all but chain steps and secrets with SHA-512. */
static inline unsigned hbs_slh_kernel_id(const hbs_slh_params *params) {
    return params->hash == HBS_SHA256 && params->n > 16 ? HBS_SHA512 : params->hash;
}

static inline unsigned hbs_slh_tree_height(const hbs_slh_params *params) {
    return params->h / params->d;
}

/* The message digest has three fields: the FORS indices, the tree and the leaf. */
static inline size_t hbs_slh_fors_bytes(const hbs_slh_params *params) {
    return ((size_t)params->k * params->a + 7) / 8;
}

static inline size_t hbs_slh_tree_bytes(const hbs_slh_params *params) {
    return (params->h - hbs_slh_tree_height(params) + 7) / 8;
}

static inline size_t hbs_slh_leaf_bytes(const hbs_slh_params *params) {
    return (hbs_slh_tree_height(params) + 7) / 8;
}

/* Rounded up to whole words, which changes no byte and costs no more hashing. */
static inline size_t hbs_slh_digest_bytes(const hbs_slh_params *params) {
    return (hbs_slh_fors_bytes(params) + hbs_slh_tree_bytes(params) + hbs_slh_leaf_bytes(params) +
            3) /
           4 * 4;
}

hbs_status hbs_slh_check(const hbs_slh_params *slh);
size_t hbs_slh_signature_bytes(const hbs_slh_params *slh);
hbs_shape hbs_slh_shape(const hbs_params *params);

#endif
