/* Short runs of words, for which a call of memset or memcpy would cost more than the work. */
#ifndef HBS_ARCH_THUMB2_WORDS_H
#define HBS_ARCH_THUMB2_WORDS_H

#include "util/bytes.h"

/* The compiler may not drop these stores, so this also wipes. */
static inline void hbs_zero_words(volatile uint32_t *words, size_t count) {
    HBS_UNROLL
    for (size_t i = 0; i < count; i++) {
        words[i] = 0;
    }
}

static inline void hbs_copy_words(uint32_t *out, const uint32_t *in, size_t count) {
    HBS_UNROLL
    for (size_t i = 0; i < count; i++) {
        out[i] = in[i];
    }
}

static inline void hbs_xor_words(uint32_t *out, const uint32_t *in, size_t count) {
    HBS_UNROLL
    for (size_t i = 0; i < count; i++) {
        out[i] ^= in[i];
    }
}

#endif
