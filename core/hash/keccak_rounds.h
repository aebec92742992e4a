/* The Keccak-p permutations, for a file that first defines the type `lane`. Narrower lanes take
 * the same rotations modulo their width, and the low bits of the same constants. */
#ifndef HBS_HASH_KECCAK_ROUNDS_H
#define HBS_HASH_KECCAK_ROUNDS_H

#include "hash/keccak_constants.h"
#include "util/bytes.h"

#define LANE_BITS (8U * (unsigned)sizeof(lane))

static inline lane rotate(lane value, unsigned bits) {
    return value << bits % LANE_BITS | value >> -bits % LANE_BITS;
}

/* One round of FIPS 202, section 3.3. Each output row gathers its five lanes through pi. */
static void keccak_round(lane *restrict out, const lane *restrict in, lane constant) {
    lane parity[5], theta[5];
    HBS_UNROLL
    for (unsigned x = 0; x < 5; x++) {
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
    }
    HBS_UNROLL
    for (unsigned x = 0; x < 5; x++) {
        theta[x] = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
    }
    HBS_UNROLL
    for (unsigned y = 0; y < 5; y++) {
        lane row[5];
        HBS_UNROLL
        for (unsigned x = 0; x < 5; x++) {
            unsigned column = (x + 3 * y) % 5, from = column + 5 * x;
            row[x] = rotate(in[from] ^ theta[column], rho[from]);
        }
        HBS_UNROLL
        for (unsigned x = 0; x < 5; x++) {
            out[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
        }
    }
    out[0] ^= constant;
}

/* Runs the rounds `first` to `end - 1`. Their count must be even. */
static void keccak_rounds(lane lanes[25], unsigned first, unsigned end) {
    lane between[25];
    HBS_NO_UNROLL
    for (unsigned round = first; round < end; round += 2) {
        keccak_round(between, lanes, (lane)round_constants[round]);
        keccak_round(lanes, between, (lane)round_constants[round + 1]);
    }
    hbs_wipe(between, sizeof between);
}

#endif
