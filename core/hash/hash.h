/* A hash as a constant table of methods, over a state that the caller owns and may copy. */
#ifndef HBS_HASH_HASH_H
#define HBS_HASH_HASH_H

#include "hbs.h"

typedef void hbs_absorb(void *state, const uint8_t *data, size_t size);

typedef struct hbs_hash hbs_hash;
struct hbs_hash {
    uint8_t padding_bytes; /* the least that padding adds to the input */
    uint16_t block_bytes;
    uint16_t state_bytes; /* a multiple of HBS_WORK_ALIGN */
    void (*init)(const hbs_hash *hash, void *state);
    hbs_absorb *update;
    /* Writes the first `size` bytes of the output, a multiple of 4. Needs init afterwards. */
    void (*final)(void *state, uint8_t *out, size_t size);
};

/* The number of compressions or permutations that `final` runs, with `pending` bytes buffered. */
static inline size_t hbs_final_blocks(const hbs_hash *hash, size_t pending, size_t out_bytes) {
    size_t block = hash->block_bytes;
    return (pending + hash->padding_bytes + block - 1) / block + (out_bytes - 1) / block;
}

#endif
