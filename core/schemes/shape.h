/* The sizes and properties of a parameter set. */
#ifndef HBS_SCHEMES_SHAPE_H
#define HBS_SCHEMES_SHAPE_H

#include "hbs.h"

/* If `status` is not HBS_OK, the rest is zero. */
typedef struct {
    hbs_status status;
    bool stateful, research;
    unsigned total_height, top_height;
    unsigned bottom_height; /* of a stateful key */
    size_t public_key_bytes, signature_bytes, seed_bytes;
    size_t random_bytes;      /* that hedge a signature */
    size_t stored_root_bytes; /* that may follow the seed */
    uint64_t signing_leaves;  /* of all trees that one signature passes through */
} hbs_shape;

static inline bool hbs_takes_seed(const hbs_shape *shape, size_t size) {
    return size == shape->seed_bytes || size == shape->seed_bytes + shape->stored_root_bytes;
}

#endif
