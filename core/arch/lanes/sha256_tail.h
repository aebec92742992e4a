/* The rounds after the head, for 16 vector registers. */
#ifndef HBS_ARCH_LANES_SHA256_TAIL_H
#define HBS_ARCH_LANES_SHA256_TAIL_H

#include "arch/lanes/sha256_rounds.h"

/* Storing a round's result stops V8 from delaying its computation. */
HBS_VECTOR_INLINE void run_round_now(words v[8], unsigned t, words w_plus_k, volatile words *pin) {
    run_round(v, t, w_plus_k);
#ifdef __wasm__
    *pin = v[(7 - t) & 7];
#else
    (void)pin;
#endif
    HBS_KEEP_ORDER();
}

/* The schedule stays in memory, which leaves the registers to the working variables. */
HBS_VECTOR_FUNCTION void run_tail_rounds(words out[8], const words h[8], const words midstate[8],
                                         words schedule[SCHEDULE_WORDS]) {
    words v[8], pin;
    HBS_UNROLL
    for (unsigned i = 0; i < 8; i++) {
        v[i] = midstate[i];
    }
    HBS_UNROLL
    for (unsigned t = HEAD_WORDS; t < 16; t++) {
        run_round_now(v, t, schedule[t] + hbs_sha256_k[t], &pin);
    }
    words *w = schedule;
    HBS_NO_UNROLL
    for (const uint32_t *k = hbs_sha256_k + 16; k < hbs_sha256_k + 64; k += 8, w += 8) {
        HBS_UNROLL
        for (unsigned t = 0; t < 8; t++) {
            words next = w[t] + small_sigma0(w[t + 1]) + w[t + 9] + small_sigma1(w[t + 14]);
            w[t + 16] = next;
            HBS_KEEP_ORDER();
            run_round_now(v, t, next + k[t], &pin);
        }
    }
    HBS_UNROLL
    for (unsigned i = 0; i < 8; i++) {
        out[i] = h[i] + v[i];
    }
}

HBS_VECTOR_INLINE void compress_tail(words out[8], const words h[8], const words midstate[8],
                                     words block[SCHEDULE_WORDS], unsigned width) {
    (void)width;
    run_tail_rounds(out, h, midstate, block);
}

#endif
