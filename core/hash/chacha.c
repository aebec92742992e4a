#include "hash/chacha.h"

#include "util/bytes.h"

#define HALF_BYTES 32

static inline void quarter_round(uint32_t x[16], unsigned a, unsigned b, unsigned c, unsigned d) {
    x[d] = hbs_rotl32(x[d] ^ (x[a] += x[b]), 16);
    x[b] = hbs_rotl32(x[b] ^ (x[c] += x[d]), 12);
    x[d] = hbs_rotl32(x[d] ^ (x[a] += x[b]), 8);
    x[b] = hbs_rotl32(x[b] ^ (x[c] += x[d]), 7);
}

void hbs_chacha12_permute(uint32_t *words) {
    uint32_t x[16];
    memcpy(x, words, sizeof x);
    HBS_NO_UNROLL
    for (unsigned round = 0; round < 12; round += 2) {
        HBS_UNROLL
        for (unsigned i = 0; i < 8; i++) {
            unsigned slant = i / 4; /* columns, then diagonals */
            quarter_round(x, i % 4, 4 + (i + slant) % 4, 8 + (i + 2 * slant) % 4,
                          12 + (i + 3 * slant) % 4);
        }
    }
    memcpy(words, x, sizeof x);
    hbs_wipe(x, sizeof x);
}

static void load_text(uint32_t *words, const char *text, size_t size) {
    for (size_t i = 0; i < size; i += 4) {
        words[i / 4] = hbs_load32_le((const uint8_t *)text + i);
    }
}

void hbs_chacha_sponge_start(hbs_sponge32 *sponge, const hbs_hash *hash,
                             void (*permute)(uint32_t *)) {
    hbs_sponge32_start(sponge, hash, permute);
    load_text(sponge->words + 8, "expand 32-byte to 64-byte state!", HALF_BYTES);
}

static void init_sponge(const hbs_hash *hash, void *state) {
    hbs_chacha_sponge_start(state, hash, hbs_chacha12_permute);
}

void hbs_chacha_sponge_final(void *state, uint8_t *out, size_t size) {
    for (size_t i = 0; i < size; i += 4) {
        hbs_store32_le(out + i, ((hbs_sponge32 *)state)->words[i / 4]);
    }
}

const hbs_hash hbs_chacha_sponge = HBS_CHACHA_SPONGE_WITH(init_sponge);

typedef struct {
    _Alignas(HBS_WORK_ALIGN) uint8_t input[HBS_CHACHA_INPUT_BYTES];
    size_t filled;
    uint32_t words[16];
} block_state;

static void init_block(const hbs_hash *hash, void *state) {
    (void)hash;
    ((block_state *)state)->filled = 0;
}

static void update_block(void *state, const uint8_t *data, size_t size) {
    block_state *block = state;
    size = hbs_min(size, sizeof block->input - block->filled);
    memcpy(block->input + block->filled, data, size);
    block->filled += size;
}

static void final_block(void *state, uint8_t *out, size_t size) {
    block_state *block = state;
    uint32_t start[16];
    load_text(start, "expand 32-byte k", 16);
    load_text(start + 4, (const char *)block->input, sizeof block->input);
    memcpy(block->words, start, sizeof start);
    hbs_chacha12_permute(block->words);
    for (size_t i = 0; i < size / 4; i++) {
        hbs_store32_le(out + 4 * i, block->words[i] + start[i]);
    }
    hbs_wipe(start, sizeof start);
}

const hbs_hash hbs_chacha_block = {0,          HBS_CHACHA_BLOCK_BYTES, sizeof(block_state),
                                   init_block, update_block,           final_block};
