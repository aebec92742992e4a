/* LMS chains over SHA-256, with each value kept as words between steps.
 *
 * A step hashes one block. W[0..4] is I || q. W[5] is the chain, the step and the value's first
 * byte. The rest of the value is one byte off the word boundaries. So each digest is shifted
 * straight into the next block, and rounds 0 to 4 are the same for a whole leaf. */
#include "arch/lists.h"

#ifdef HBS_ARCH_THUMB2
#include "arch/thumb2/sha256.h"
#include "schemes/lms/tweak.h"

/* A batch of 17 would be 1% quicker, for 440 more bytes of workspace. */
#define BATCH 4

#define CONSTANT_WORDS 5

static inline void place_value(uint32_t *w, uint32_t header, const uint32_t *value, size_t words) {
    HBS_UNROLL
    for (size_t i = 0; i < words; i++) {
        w[CONSTANT_WORDS + i] = header | value[i] >> 24;
        header = value[i] << 8;
    }
    w[CONSTANT_WORDS + words] = header | 0x80;
}

static void advance_chains(const hbs_tree *tree, const hbs_chains *chains) {
    uint32_t w[64], value[8];
    size_t n = tree->n;
    hbs_sha256_head head;
    hbs_load_words(w, tree->public_seed, HBS_LMS_ID_BYTES / 4);
    w[4] = chains->leaf;
    w[12] = w[13] = w[14] = 0;
    w[15] = 8U * (HBS_LMS_PREFIX_BYTES + 1 + n);
    hbs_sha256_head_start(&head, hbs_sha256_iv);
    hbs_sha256_head_advance(&head, w, CONSTANT_WORDS);

    for (unsigned i = 0; i < chains->count; i++) {
        uint8_t *bytes = chains->values + i * n;
        hbs_span span = chains->spans[i];
        uint32_t header = (chains->first + i) << 16 | (uint32_t)span.from << 8;
        uint32_t end = header + ((uint32_t)(uint8_t)(span.to - span.from) << 8);
        hbs_load_value(value, bytes, n / 4);
        for (; header != end; header += 1 << 8) {
            if (n == 32) {
                place_value(w, header, value, 8);
            } else {
                place_value(w, header, value, 6);
            }
            hbs_sha256_block_thumb2(w, &head, value);
        }
        hbs_store_value(bytes, value, n / 4);
    }
    hbs_zero_words(w, 64);
    hbs_zero_words(value, 8);
}

const hbs_kernels hbs_lms_sha256_tuned = {
    .id = HBS_SHA256,
    .batch = BATCH,
    .hash = &hbs_sha256_tuned,
    .chains = advance_chains,
    .nodes = hbs_lms_nodes,
};
const hbs_sign_kernels hbs_lms_sha256_tuned_sign = {&hbs_lms_sha256_tuned, 1, hbs_lms_secrets,
                                                    hbs_lms_leaves};
#endif
