/* SPHINCS-256 (Bernstein et al., 2015), with the bytes of its SUPERCOP code. All its numbers are
 * little-endian. */
#ifndef HBS_SCHEMES_SPHINCS256_PARAMS_H
#define HBS_SCHEMES_SPHINCS256_PARAMS_H

#include "schemes/shape.h"

enum {
    HBS_S256_N = 32,
    HBS_S256_LAYERS = 12,
    HBS_S256_TREE_HEIGHT = 5,
    HBS_S256_TOTAL_HEIGHT = HBS_S256_LAYERS * HBS_S256_TREE_HEIGHT,
    HBS_S256_DIGIT_BITS = 4,
    HBS_S256_CHAINS = 67,

    HBS_HORST_HEIGHT = 16,
    HBS_HORST_OPENED = 32,
    HBS_HORST_CUT = 10, /* paths end at this height, all of whose nodes are in the signature */
    HBS_HORST_CUT_NODES = 1 << (HBS_HORST_HEIGHT - HBS_HORST_CUT),
    HBS_HORST_OPENING_BYTES = (1 + HBS_HORST_CUT) * HBS_S256_N,
    HBS_HORST_BYTES = HBS_HORST_CUT_NODES * HBS_S256_N + HBS_HORST_OPENED * HBS_HORST_OPENING_BYTES,

    HBS_S256_MASK_BYTES = 2 * HBS_HORST_HEIGHT * HBS_S256_N,
    HBS_S256_PUBLIC_KEY_BYTES = HBS_S256_MASK_BYTES + HBS_S256_N,     /* masks || root */
    HBS_S256_SECRET_KEY_BYTES = HBS_S256_MASK_BYTES + 2 * HBS_S256_N, /* SK1 || masks || SK2 */
    HBS_S256_INDEX_BYTES = 8,
    HBS_S256_SIGNATURE_BYTES =
        HBS_S256_N + HBS_S256_INDEX_BYTES + HBS_HORST_BYTES +
        HBS_S256_LAYERS * (HBS_S256_CHAINS + HBS_S256_TREE_HEIGHT) * HBS_S256_N
};

static inline hbs_shape hbs_sphincs256_shape(void) {
    return (hbs_shape){
        .research = true,
        .total_height = HBS_S256_TOTAL_HEIGHT,
        .top_height = HBS_S256_TREE_HEIGHT,
        .public_key_bytes = HBS_S256_PUBLIC_KEY_BYTES,
        .signature_bytes = HBS_S256_SIGNATURE_BYTES,
        .seed_bytes = HBS_S256_SECRET_KEY_BYTES,
        .signing_leaves = (1 << HBS_HORST_HEIGHT) + (HBS_HORST_OPENED << HBS_HORST_CUT) +
                          (HBS_S256_LAYERS << HBS_S256_TREE_HEIGHT),
    };
}

#endif
