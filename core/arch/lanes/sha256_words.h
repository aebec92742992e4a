/* SHA-256's words, one for each lane. */
#ifndef HBS_ARCH_LANES_SHA256_WORDS_H
#define HBS_ARCH_LANES_SHA256_WORDS_H

#include "arch/lanes/vector.h"
#include "hash/sha256.h"

#define LANES (HBS_VECTOR_BYTES / 4)

typedef uint32_t words __attribute__((vector_size(HBS_VECTOR_BYTES)));

HBS_VECTOR_INLINE words all_lanes(uint32_t word) {
    return (words){0} + word;
}

/* The back end supplies the compression function as a head and a tail. The head reads only the
 * first four words of the block, so many blocks can share it. The tail sets `out`, which may be
 * `h`, for at least `width` lanes. It may write the message schedule after the block. */
#define HEAD_WORDS 4
#ifndef SCHEDULE_WORDS
#define SCHEDULE_WORDS 64
#endif
HBS_VECTOR_FUNCTION void compress_head(words midstate[8], const words h[8], const words block[16]);
HBS_VECTOR_INLINE void compress_tail(words out[8], const words h[8], const words midstate[8],
                                     words block[SCHEDULE_WORDS], unsigned width);

#endif
