#include "hash/sponge32.h"

#include "util/bytes.h"

void hbs_sponge32_start(hbs_sponge32 *sponge, const hbs_hash *hash, void (*permute)(uint32_t *)) {
    *sponge = (hbs_sponge32){.rate = hash->block_bytes, .permute = permute};
}

void hbs_sponge32_xor(hbs_sponge32 *sponge, size_t position, uint8_t byte) {
    sponge->words[position / 4] ^= (uint32_t)byte << (position % 4 * 8);
}

/* The loads come first, since a compiler must assume that each store may change `data`. */
static inline void xor_four_words(uint32_t *words, const uint8_t *data) {
    uint32_t a = words[0] ^ hbs_load32_le(data), b = words[1] ^ hbs_load32_le(data + 4);
    uint32_t c = words[2] ^ hbs_load32_le(data + 8), d = words[3] ^ hbs_load32_le(data + 12);
    words[0] = a, words[1] = b, words[2] = c, words[3] = d;
}

void hbs_sponge32_update(void *state, const uint8_t *data, size_t size) {
    hbs_sponge32 *sponge = state;
    size_t position = sponge->position;
    for (const uint8_t *end = data + size; data < end;) {
        if (position % 4 == 0 && end - data >= 16 && sponge->rate - position >= 16) {
            xor_four_words(sponge->words + position / 4, data);
            position += 16;
            data += 16;
        } else if (position % 4 == 0 && end - data >= 4) {
            sponge->words[position / 4] ^= hbs_load32_le(data);
            position += 4;
            data += 4;
        } else {
            hbs_sponge32_xor(sponge, position++, *data++);
        }
        if (position == sponge->rate) {
            sponge->permute(sponge->words);
            position = 0;
        }
    }
    sponge->position = (uint16_t)position;
}

void hbs_sponge32_squeeze(hbs_sponge32 *sponge, uint8_t *out, size_t size) {
    while (size > 0) {
        sponge->permute(sponge->words);
        size_t squeezed = hbs_min(size, sponge->rate);
        for (size_t i = 0; i < squeezed; i += 4) {
            hbs_store32_le(out + i, sponge->words[i / 4]);
        }
        out += squeezed;
        size -= squeezed;
    }
}

void hbs_sponge32_final(void *state, uint8_t *out, size_t size) {
    hbs_sponge32 *sponge = state;
    hbs_sponge32_xor(sponge, sponge->position, 0x1f);
    hbs_sponge32_xor(sponge, sponge->rate - 1U, 0x80);
    hbs_sponge32_squeeze(sponge, out, size);
}
