#include "hash/blake.h"

#include "hash/blocks.h"
#include "hash/sha256.h"
#include "hash/sha512.h"

/* The first fractional digits of pi. BLAKE-256 reads the first half as 32-bit words. */
static const uint64_t pi[16] = {
    0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89,
    0x452821e638d01377, 0xbe5466cf34e90c6c, 0xc0ac29b7c97c50dd, 0x3f84d5b5b5470917,
    0x9216d5d98979fb1b, 0xd1310ba698dfb5ac, 0x2ffd72dbd01adfb7, 0xb8e1afed6a267e96,
    0xba7c9045f12c7f99, 0x24a19947b3916cf7, 0x0801f2e2858efc16, 0x636920d871574e69};

/* The ten message permutations, an index per hex digit. */
static const uint64_t sigma[10] = {0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194,
                                   0x7931dcbe265a40f8, 0x905724afe1bc683d, 0x2c6a0b834d75fe19,
                                   0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5,
                                   0xa2847615fb9e3cd0};

typedef struct {
    _Alignas(HBS_WORK_ALIGN) uint64_t h[8]; /* BLAKE-256 uses the low halves */
    uint64_t length;
    uint64_t counter; /* the message bits up to the end of the next block */
    size_t word_bytes;
    uint8_t block[128];
} blake_state;

/* Where G finds its words. G_0 to G_3 mix the columns, and G_4 to G_7 the diagonals. */
static const uint8_t places[8][4] = {{0, 4, 8, 12},  {1, 5, 9, 13},  {2, 6, 10, 14}, {3, 7, 11, 15},
                                     {0, 5, 10, 15}, {1, 6, 11, 12}, {2, 7, 8, 13},  {3, 4, 9, 14}};

static inline uint32_t constant_256(unsigned i) {
    return (uint32_t)(i % 2 == 0 ? pi[i / 2] >> 32 : pi[i / 2]);
}

static inline uint64_t constant_512(unsigned i) {
    return pi[i];
}

/* The two sizes differ only in their words, rounds and rotations. */
#define DEFINE_COMPRESS(bits, word, load, rotate, rounds, r0, r1, r2, r3)                          \
    static void compress_##bits(void *state, const uint8_t *block) {                               \
        blake_state *blake = state;                                                                \
        uint64_t counter[2] = {blake->counter, sizeof(word) == 8 ? 0 : blake->counter >> 32};      \
        word v[16], m[16];                                                                         \
        for (unsigned i = 0; i < 16; i++) {                                                        \
            m[i] = load(block + sizeof(word) * i);                                                 \
            v[i] = (word)(i < 8 ? blake->h[i]                                                      \
                                : constant_##bits(i - 8) ^ (i < 12 ? 0 : counter[i / 2 - 6]));     \
        }                                                                                          \
        for (unsigned round = 0; round < (rounds); round++) {                                      \
            uint64_t order = sigma[round % 10];                                                    \
            for (const uint8_t(*at)[4] = places; at < places + 8; at++, order <<= 8) {             \
                unsigned first = (unsigned)(order >> 60), second = (unsigned)(order >> 56) & 15;   \
                word a = v[(*at)[0]], b = v[(*at)[1]], c = v[(*at)[2]], d = v[(*at)[3]];           \
                d = rotate(d ^ (a += b + (m[first] ^ constant_##bits(second))), r0);               \
                b = rotate(b ^ (c += d), r1);                                                      \
                v[(*at)[0]] = a += b + (m[second] ^ constant_##bits(first));                       \
                v[(*at)[3]] = d = rotate(d ^ a, r2);                                               \
                v[(*at)[2]] = c += d;                                                              \
                v[(*at)[1]] = rotate(b ^ c, r3);                                                   \
            }                                                                                      \
        }                                                                                          \
        for (unsigned i = 0; i < 8; i++) {                                                         \
            blake->h[i] ^= v[i] ^ v[i + 8];                                                        \
        }                                                                                          \
        blake->counter += 8 * sizeof m;                                                            \
        hbs_wipe(v, sizeof v);                                                                     \
        hbs_wipe(m, sizeof m);                                                                     \
    }

DEFINE_COMPRESS(256, uint32_t, hbs_load32_be, hbs_rotr32, 14, 16, 12, 8, 7)
DEFINE_COMPRESS(512, uint64_t, hbs_load64_be, hbs_rotr64, 16, 32, 25, 16, 11)

static void compress(void *state, const uint8_t *block) {
    (((blake_state *)state)->word_bytes == 8 ? compress_512 : compress_256)(state, block);
}

static void init(const hbs_hash *hash, void *state) {
    blake_state *blake = state;
    *blake = (blake_state){.counter = 8U * hash->block_bytes, .word_bytes = hash->block_bytes / 16};
    for (unsigned i = 0; i < 8; i++) {
        blake->h[i] = blake->word_bytes == 8 ? hbs_sha512_iv[i] : hbs_sha256_iv[i];
    }
}

static void update(void *state, const uint8_t *data, size_t size) {
    blake_state *blake = state;
    size_t block_bytes = 16 * blake->word_bytes;
    size_t filled = (size_t)blake->length % block_bytes;
    blake->length += size;
    hbs_feed_blocks(state, compress, blake->block, block_bytes, filled, data, size);
}

static void final(void *state, uint8_t *out, size_t size) {
    blake_state *blake = state;
    size_t word_bytes = blake->word_bytes, block_bytes = 16 * word_bytes;
    size_t filled = (size_t)blake->length % block_bytes, length_bytes = 2 * word_bytes;
    blake->counter = blake->length << 3;
    hbs_pad_block(state, compress, blake->block, block_bytes, filled, length_bytes);
    /* A block of padding alone has the counter 0. */
    if (filled == 0 || filled >= block_bytes - length_bytes) {
        blake->counter = 0;
    }
    blake->block[block_bytes - length_bytes - 1] |= 0x01;
    hbs_store64_be(blake->block + block_bytes - 8, blake->length << 3);
    compress(state, blake->block);
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(blake->h[i / word_bytes] >> 8 * (word_bytes - 1 - i % word_bytes));
    }
}

const hbs_hash hbs_blake256 = {9, 64, sizeof(blake_state), init, update, final};
const hbs_hash hbs_blake512 = {17, 128, sizeof(blake_state), init, update, final};
