/* The state of keccak1600_rounds.S: each lane is its even bits and its odd bits, and each of those
 * words is rotated right by its lag. */
#ifndef HBS_ARCH_THUMB2_KECCAK1600_H
#define HBS_ARCH_THUMB2_KECCAK1600_H

#include "util/bytes.h"

extern const uint8_t hbs_keccak1600_lags[50];
void hbs_keccak1600_permute_thumb2(uint32_t words[50]);

/* The low and the high word of a lane, or its even and its odd bits. */
typedef struct {
    uint32_t first, second;
} hbs_lane;

/* One step of bit interleaving: swaps groups of `distance` bits between the two words. */
static inline hbs_lane hbs_exchange_bits(hbs_lane lane, unsigned distance) {
    uint32_t moved = (lane.first >> distance ^ lane.second) & UINT32_MAX / ((1U << distance) + 1);
    return (hbs_lane){lane.first ^ moved << distance, lane.second ^ moved};
}

static inline hbs_lane hbs_interleave(uint32_t low, uint32_t high) {
    hbs_lane lane = {low, high};
    HBS_UNROLL
    for (unsigned i = 0; i < 5; i++) {
        lane = hbs_exchange_bits(lane, 16U >> i);
    }
    return lane;
}

static inline hbs_lane hbs_load_lane(const uint8_t *in) {
    return hbs_interleave(hbs_load32_le(in), hbs_load32_le(in + 4));
}

static inline hbs_lane hbs_deinterleave(hbs_lane lane) {
    HBS_UNROLL
    for (unsigned i = 0; i < 5; i++) {
        lane = hbs_exchange_bits(lane, 1U << i);
    }
    return lane;
}

static inline void hbs_xor_lane(uint32_t *words, size_t index, hbs_lane lane) {
    words[2 * index] ^= hbs_rotr32(lane.first, hbs_keccak1600_lags[2 * index]);
    words[2 * index + 1] ^= hbs_rotr32(lane.second, hbs_keccak1600_lags[2 * index + 1]);
}

static inline hbs_lane hbs_get_lane(const uint32_t *words, size_t index) {
    return (hbs_lane){hbs_rotl32(words[2 * index], hbs_keccak1600_lags[2 * index]),
                      hbs_rotl32(words[2 * index + 1], hbs_keccak1600_lags[2 * index + 1])};
}

/* The two ends of SHAKE's padding: 0x1f at a lane's start, and 0x80 at its end. */
#define HBS_SHAKE_SUFFIX 0x1f
#define HBS_LAST_BIT ((hbs_lane){0, 0x80000000})

#endif
