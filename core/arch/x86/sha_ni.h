/* SHA-256 on the SHA extensions, for a processor that has them. */
#ifndef HBS_ARCH_X86_SHA_NI_H
#define HBS_ARCH_X86_SHA_NI_H

#include "hash/hash.h"

/* One stream, in an hbs_sha256_state. */
extern const hbs_hash hbs_sha256_ni;

#define HBS_SHA_NI_LANES 4

/* Compresses a block in each of the first `width` lanes, and may write to the rest of their group
 * of four. Word i of a lane is at [i * stride + lane]. `out` may be `h`. */
void hbs_sha_ni_lanes(uint32_t *out, const uint32_t *h, const uint32_t *block, size_t stride,
                      unsigned width);

/* Advances LMS chains of `n`-byte values by `steps`, in lanes laid out as above. It reads the first
 * six words of each lane's `block`: I, q, and then chain << 16 | step << 8. */
void hbs_sha_ni_lms_steps(uint32_t *value, const uint32_t *block, size_t stride, unsigned width,
                          unsigned n, unsigned steps);

#endif
