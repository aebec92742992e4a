/* SHAKE (FIPS 202) on the bit-interleaved state. */
#include "arch/lists.h"

#ifdef HBS_ARCH_THUMB2
#include "arch/thumb2/hashes.h"
#include "arch/thumb2/keccak1600.h"
#include "arch/thumb2/words.h"

typedef struct {
    _Alignas(HBS_WORK_ALIGN) uint32_t words[50];
    size_t rate, position;
} shake_state;

static void init(const hbs_hash *hash, void *state) {
    shake_state *shake = state;
    hbs_zero_words(shake->words, 50);
    shake->rate = hash->block_bytes;
    shake->position = 0;
}

/* A lane that holds `size` bytes from its byte `start`, and zeros. */
static hbs_lane partial_lane(const uint8_t *data, size_t start, size_t size) {
    uint32_t low = 0, high = 0;
    for (size_t i = start; i < start + size; i++) {
        uint32_t byte = (uint32_t)*data++ << i % 4 * 8;
        low |= i < 4 ? byte : 0;
        high |= i < 4 ? 0 : byte;
    }
    return hbs_interleave(low, high);
}

static void update(void *state, const uint8_t *data, size_t size) {
    shake_state *shake = state;
    size_t position = shake->position;
    while (size > 0) {
        size_t taken = hbs_min(size, 8 - position % 8);
        hbs_xor_lane(shake->words, position / 8,
                     taken == 8 ? hbs_load_lane(data) : partial_lane(data, position % 8, taken));
        data += taken;
        size -= taken;
        position += taken;
        if (position == shake->rate) {
            hbs_keccak1600_permute_thumb2(shake->words);
            position = 0;
        }
    }
    shake->position = position;
}

static void final(void *state, uint8_t *out, size_t size) {
    static const uint8_t suffix = HBS_SHAKE_SUFFIX;
    shake_state *shake = state;
    hbs_xor_lane(shake->words, shake->position / 8, partial_lane(&suffix, shake->position % 8, 1));
    hbs_xor_lane(shake->words, shake->rate / 8 - 1, HBS_LAST_BIT);
    for (size_t done = 0, position = shake->rate; done < size; done += 8, position += 8) {
        if (position == shake->rate) {
            hbs_keccak1600_permute_thumb2(shake->words);
            position = 0;
        }
        hbs_lane lane = hbs_deinterleave(hbs_get_lane(shake->words, position / 8));
        hbs_store32_le(out + done, lane.first);
        if (done + 4 < size) {
            hbs_store32_le(out + done + 4, lane.second);
        }
    }
}

const hbs_hash hbs_shake128_thumb2 = {1, 168, sizeof(shake_state), init, update, final};
const hbs_hash hbs_shake256_thumb2 = {1, 136, sizeof(shake_state), init, update, final};
#endif
