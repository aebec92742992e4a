/* XMSS and XMSS^MT parameter sets, type codes and sizes (RFC 8391, SP 800-208). */
#ifndef HBS_SCHEMES_XMSS_PARAMS_H
#define HBS_SCHEMES_XMSS_PARAMS_H

#include "merkle/tree.h"
#include "schemes/shape.h"

#define HBS_XMSS_CODE_BYTES 4
#define HBS_XMSS_DIGIT_BITS 4

/* A hash with an output length. Their order is that of the type codes. */
typedef struct {
    uint8_t hash, n;
} hbs_xmss_function;

#define HBS_XMSS_FUNCTIONS 11
extern const hbs_xmss_function hbs_xmss_functions[HBS_XMSS_FUNCTIONS];

/* Its place in that table, or HBS_XMSS_FUNCTIONS. */
unsigned hbs_xmss_function_of(const hbs_xmss_params *params);

static inline bool hbs_xmss_is_family(const hbs_params *params) {
    return params->family == HBS_XMSS || params->family == HBS_XMSSMT;
}

static inline size_t hbs_xmss_index_bytes(const hbs_xmss_params *params) {
    return params->d == 1 ? 4 : (params->h + 7U) / 8;
}

/* +SIMPLE+PRE gives the Keccak-p[800] sponges another rate, and so other kernels. */
#define HBS_XMSS_RATE_64 0x80
unsigned hbs_xmss_kernel_id(const hbs_xmss_params *params);

size_t hbs_xmss_signature_bytes(const hbs_xmss_params *xmss);
hbs_shape hbs_xmss_shape(const hbs_params *params);

uint32_t hbs_xmss_code(const hbs_xmss_params *params);

/* Reads a key of the family of `asked`, and checks its set against `asked`. `set` is filled in even
 * if the result is HBS_KEY_MISMATCH or HBS_KEY_RESEARCH. */
hbs_status hbs_xmss_read_key(hbs_params *set, const hbs_params *asked, const uint8_t *key,
                             size_t key_bytes);

void hbs_xmss_shape_tree(hbs_tree *tree, const hbs_xmss_params *params);

#endif
