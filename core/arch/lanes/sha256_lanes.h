/* What the SHA-256 engines share. */
#ifndef HBS_ARCH_LANES_SHA256_LANES_H
#define HBS_ARCH_LANES_SHA256_LANES_H

#include "arch/lanes/sha256_words.h"

/* The start of each engine's state. */
typedef struct {
    words value[16];
    words place, position;
    unsigned in_words, out_words;
} lane_values;

HBS_VECTOR_FUNCTION void fill_lanes(words *out, const uint32_t *in, unsigned count) {
    HBS_NO_UNROLL
    for (unsigned i = 0; i < count; i++) {
        out[i] = all_lanes(in[i]);
    }
}

HBS_VECTOR_FUNCTION void fill_lanes_from_bytes(words *out, const uint8_t *in, unsigned count) {
    HBS_NO_UNROLL
    for (unsigned i = 0; i < count; i++) {
        out[i] = all_lanes(hbs_load32_be(in + 4 * i));
    }
}

HBS_VECTOR_INLINE void start_values(lane_values *lanes, const hbs_tree *tree, unsigned values) {
    memset(lanes, 0, sizeof *lanes);
    lanes->out_words = tree->n / 4U;
    lanes->in_words = values * lanes->out_words;
}

#ifndef HBS_SWAP_BYTES
#define HBS_SWAP_BYTES __builtin_bswap64
#endif

/* Every target with lanes is little-endian. */
static inline void load_pair(uint32_t *lane, unsigned i, const uint8_t *in) {
    uint64_t pair;
    memcpy(&pair, in + 4 * i, sizeof pair);
    pair = HBS_SWAP_BYTES(pair);
    lane[i * LANES] = (uint32_t)(pair >> 32);
    lane[(i + 1) * LANES] = (uint32_t)pair;
}

static void load_lane(void *state, unsigned lane, uint32_t place, uint32_t position,
                      const uint8_t *in) {
    lane_values *lanes = state;
    unsigned count = lanes->in_words;
    ((uint32_t *)&lanes->place)[lane] = place;
    ((uint32_t *)&lanes->position)[lane] = position;
    HBS_UNROLL
    for (unsigned i = 0; i < 16; i += 2) {
        if (i == count) {
            break;
        }
        load_pair((uint32_t *)lanes->value + lane, i, in);
    }
}

static void store_lane(const void *state, unsigned lane, uint8_t *out) {
    const lane_values *lanes = state;
    const uint32_t *word = (const uint32_t *)lanes->value + lane;
    unsigned count = lanes->out_words;
    HBS_UNROLL
    for (unsigned i = 0; i < 8; i += 2) {
        if (i < 4 || i < count) {
            uint64_t pair = HBS_SWAP_BYTES((uint64_t)word[i * LANES] << 32 | word[(i + 1) * LANES]);
            memcpy(out + 4 * i, &pair, sizeof pair);
        }
    }
}

/* For a scheme whose every step is one block, with the same first words. */
typedef struct {
    lane_values lanes;
    words h[8], midstate[8], block[SCHEDULE_WORDS];
} block_engine;

_Static_assert(sizeof(block_engine) <= sizeof(hbs_lane_state), "the state has room");

/* Puts the value after `header`, which fills the first `bits` of a word, and ends the input. */
HBS_VECTOR_INLINE void put_shifted(words *block, words header, unsigned bits,
                                   const lane_values *lanes) {
    unsigned count = lanes->in_words;
    HBS_NO_UNROLL
    for (unsigned i = 0; i < count; i++) {
        words word = lanes->value[i];
        block[i] = header | word >> bits;
        header = word << (32 - bits);
    }
    block[count] = header | UINT32_C(0x80000000) >> bits;
}

/* A hash of whole words, equally many in each lane. */
typedef struct {
    words h[8], block[SCHEDULE_WORDS];
    unsigned count, width;
} stream;

HBS_VECTOR_INLINE void begin_stream(stream *hash, unsigned width) {
    fill_lanes(hash->h, hbs_sha256_iv, 8);
    hash->count = 0;
    hash->width = width;
}

HBS_VECTOR_FUNCTION void compress_stream(stream *hash, words out[8]) {
    words midstate[8];
    compress_head(midstate, hash->h, hash->block);
    compress_tail(out, hash->h, midstate, hash->block, hash->width);
}

HBS_VECTOR_FUNCTION void put_words(stream *hash, const words *in, unsigned count) {
    unsigned at = hash->count % 16;
    hash->count += count;
    HBS_NO_UNROLL
    for (const words *end = in + count; in < end; in++) {
        hash->block[at++] = *in;
        if (at == 16) {
            compress_stream(hash, hash->h);
            at = 0;
        }
    }
}

HBS_VECTOR_INLINE void put_word(stream *hash, words word) {
    put_words(hash, &word, 1);
}

/* The first `bits` of `last` end the input. */
HBS_VECTOR_FUNCTION void end_stream(stream *hash, words out[8], words last, unsigned bits) {
    unsigned at = hash->count % 16;
    hash->block[at++] = last | UINT32_C(0x80000000) >> bits;
    if (at > 14) {
        memset(hash->block + at, 0, (16 - at) * sizeof(words));
        compress_stream(hash, hash->h);
        at = 0;
    }
    HBS_UNROLL
    for (unsigned i = 0; i < 15; i++) {
        if (i >= at) {
            hash->block[i] = all_lanes(0);
        }
    }
    hash->block[15] = all_lanes(32 * hash->count + bits);
    compress_stream(hash, out);
}

#endif
