/* LMS chains that stay in the SHA extensions' own order from step to step.
 *
 * Read as 128-bit numbers, the last three quarters of the block are a header, the value and the
 * padding, shifted by the 7 bytes of u32(q) || u16(chain) || u8(step). */
#include "arch/arch.h"
#include "hash/sha256.h"

#ifdef HBS_ARCH_X86
#include "arch/x86/sha_ni_rounds.h"
#include "schemes/lms/tweak.h"

#define HEADER_BYTES 7

SHA_INLINE void run_chains(uint32_t *value, const uint32_t *block, size_t stride, unsigned n,
                           unsigned steps, unsigned streams) {
    const __m128i zero = _mm_setzero_si128();
    const __m128i id = _mm_set_epi32((int)block[3 * stride], (int)block[2 * stride],
                                     (int)block[stride], (int)block[0]);
    /* A value of 24 bytes has the padding's first bit in place of its last two words. */
    const int64_t bits = 8 * (int64_t)(HBS_LMS_PREFIX_BYTES + 1 + n);
    const __m128i kept = _mm_set_epi64x(-1, n == 32 ? -1 : 0);
    const __m128i early_bit = _mm_set_epi64x(0, n == 32 ? 0 : INT64_MIN);
    const __m128i padding = _mm_set_epi64x((n == 32 ? INT64_MIN : 0) | bits >> 8,
                                           (int64_t)((uint64_t)bits << 8 * HEADER_BYTES));
    __m128i iv_abef, iv_cdgh;
    load_state(&iv_abef, &iv_cdgh, hbs_sha256_iv);
    __m128i head_abef = iv_abef, head_cdgh = iv_cdgh;
    run_quad(&head_abef, &head_cdgh, id, 0);

    __m128i abef[HBS_SHA_NI_LANES], cdgh[HBS_SHA_NI_LANES], header[HBS_SHA_NI_LANES];
    __m128i q = load(block + 4 * stride), chain_step = _mm_srli_epi32(load(block + 5 * stride), 8);
    transpose(header, _mm_or_si128(_mm_slli_epi32(q, 24), chain_step), _mm_srli_epi32(q, 8), zero,
              zero);
    load_half(abef, value, stride);
    load_half(cdgh, value + 2 * stride, stride);
    for (; steps > 0; steps--) {
        __m128i w[4][HBS_SHA_NI_LANES];
        HBS_UNROLL
        for (unsigned s = 0; s < streams; s++) {
            __m128i abcd = _mm_unpackhi_epi64(cdgh[s], abef[s]);
            __m128i efgh =
                _mm_or_si128(_mm_and_si128(_mm_unpacklo_epi64(cdgh[s], abef[s]), kept), early_bit);
            w[0][s] = id;
            w[1][s] = reversed(_mm_alignr_epi8(header[s], abcd, HEADER_BYTES));
            w[2][s] = reversed(_mm_alignr_epi8(abcd, efgh, HEADER_BYTES));
            w[3][s] = reversed(_mm_alignr_epi8(efgh, padding, HEADER_BYTES));
            header[s] = _mm_add_epi32(header[s], _mm_cvtsi32_si128(1));
            abef[s] = head_abef;
            cdgh[s] = head_cdgh;
        }
        run_streams(abef, cdgh, w, 1, streams);
        HBS_UNROLL
        for (unsigned s = 0; s < streams; s++) {
            abef[s] = _mm_add_epi32(abef[s], iv_abef);
            cdgh[s] = _mm_add_epi32(cdgh[s], iv_cdgh);
        }
    }
    store_half(value, stride, abef);
    store_half(value + 2 * stride, stride, cdgh);
}

SHA_CODE void hbs_sha_ni_lms_steps(uint32_t *value, const uint32_t *block, size_t stride,
                                   unsigned width, unsigned n, unsigned steps) {
    for (unsigned first = 0; first < width; first += HBS_SHA_NI_LANES) {
        if (width - first > 2) {
            run_chains(value + first, block + first, stride, n, steps, 4);
        } else {
            run_chains(value + first, block + first, stride, n, steps, 2);
        }
    }
}
#endif
