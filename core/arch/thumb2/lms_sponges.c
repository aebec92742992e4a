/* LMS chains over the sponges, without leaving the permutation's own words between steps.
 *
 * A step's input is I || q || chain || step || value, so the value lies one byte before the word
 * boundaries, and the padding's first byte completes its last word. */
#include "arch/lists.h"

#ifdef HBS_ARCH_THUMB2
#include "arch/thumb2/hashes.h"
#include "arch/thumb2/keccak1600.h"
#include "arch/thumb2/words.h"
#include "schemes/lms/tweak.h"

#define BATCH 4
#define PADDING_END 0x80000000

/* The little-endian word after q, less the value's first byte. */
static uint32_t header_of(uint32_t chain, uint8_t step) {
    return __builtin_bswap32(chain << 16 | (uint32_t)step << 8);
}

static void shake_chains(const hbs_tree *tree, const hbs_chains *chains) {
    const hbs_lane id[] = {hbs_load_lane(tree->public_seed), hbs_load_lane(tree->public_seed + 8)};
    size_t lanes = tree->n / 8U;
    uint32_t words[50];
    hbs_lane value[HBS_LMS_MAX_N / 8 + 1];
    value[lanes] = hbs_interleave(HBS_SHAKE_SUFFIX, 0);
    for (unsigned i = 0; i < chains->count; i++) {
        uint8_t *bytes = chains->values + i * tree->n;
        for (size_t k = 0; k < lanes; k++) {
            value[k] = hbs_load_lane(bytes + 8 * k);
        }
        for (uint8_t step = chains->spans[i].from; step != chains->spans[i].to; step++) {
            hbs_lane carry =
                hbs_interleave(__builtin_bswap32(chains->leaf), header_of(chains->first + i, step));
            hbs_zero_words(words, 50);
            hbs_xor_lane(words, 0, id[0]);
            hbs_xor_lane(words, 1, id[1]);
            /* A byte is four bits of each word. */
            for (size_t k = 0; k <= lanes; k++) {
                hbs_xor_lane(words, 2 + k,
                             (hbs_lane){carry.first | value[k].first << 28,
                                        carry.second | value[k].second << 28});
                carry = (hbs_lane){value[k].first >> 4, value[k].second >> 4};
            }
            hbs_xor_lane(words, 136 / 8 - 1, HBS_LAST_BIT);
            hbs_keccak1600_permute_thumb2(words);
            for (size_t k = 0; k < lanes; k++) {
                value[k] = hbs_get_lane(words, k);
            }
        }
        for (size_t k = 0; k < lanes; k++) {
            hbs_lane plain = hbs_deinterleave(value[k]);
            hbs_store32_le(bytes + 8 * k, plain.first);
            hbs_store32_le(bytes + 8 * k + 4, plain.second);
        }
    }
    hbs_zero_words(words, 50);
    hbs_wipe(value, sizeof value);
}

/* The sponges on 32-bit words have n = 32. */
#define STEP_WORDS 14

typedef struct {
    uint32_t input[STEP_WORDS];
    uint32_t state[25]; /* starts with the value */
    uint32_t after_id[12];
} step_frame;

static void keccak800_step(step_frame *frame, unsigned first_round) {
    hbs_copy_words(frame->state, frame->input, STEP_WORDS);
    hbs_zero_words(frame->state + STEP_WORDS, 25 - STEP_WORDS);
    frame->state[68 / 4 - 1] = PADDING_END;
    hbs_keccak800_rounds_thumb2(frame->state, first_round);
}

/* I fills Gimli's first block, which is the same for a whole tree. */
static void gimli_step(step_frame *frame) {
    uint32_t *state = frame->state + 4;
    hbs_copy_words(state, frame->after_id, 12);
    hbs_xor_words(state, frame->input + 4, 4);
    hbs_gimli_permute_thumb2(state);
    hbs_xor_words(state, frame->input + 8, 4);
    hbs_gimli_permute_thumb2(state);
    hbs_xor_words(state, frame->input + 12, 2);
    state[3] ^= PADDING_END;
    hbs_gimli_permute_thumb2(state);
    hbs_copy_words(frame->state, state, 4);
    hbs_gimli_permute_thumb2(state);
}

static void word_chains(const hbs_tree *tree, const hbs_chains *chains) {
    unsigned id = tree->kernels->id;
    step_frame frame;
    memcpy(frame.input, tree->public_seed, HBS_LMS_ID_BYTES);
    frame.input[4] = __builtin_bswap32(chains->leaf);
    if (id == HBS_GIMLI) {
        hbs_copy_words(frame.after_id, frame.input, 4);
        hbs_zero_words(frame.after_id + 4, 8);
        hbs_gimli_permute_thumb2(frame.after_id);
    }
    for (unsigned i = 0; i < chains->count; i++) {
        memcpy(frame.state, chains->values + 32 * i, 32);
        for (uint8_t step = chains->spans[i].from; step != chains->spans[i].to; step++) {
            uint32_t carry = header_of(chains->first + i, step);
            HBS_UNROLL
            for (size_t k = 0; k < 8; k++) {
                frame.input[5 + k] = carry | frame.state[k] << 24;
                carry = frame.state[k] >> 8;
            }
            frame.input[STEP_WORDS - 1] = carry | HBS_SHAKE_SUFFIX << 24;
            if (id == HBS_GIMLI) {
                gimli_step(&frame);
            } else {
                keccak800_step(&frame,
                               id == HBS_KECCAK800 ? HBS_KECCAK800_FULL : HBS_KECCAK800_REDUCED);
            }
        }
        memcpy(chains->values + 32 * i, frame.state, 32);
    }
    hbs_zero_words(frame.input, STEP_WORDS);
    hbs_zero_words(frame.state, 25);
}

#define LMS_KERNELS(name, hash_id, hash_table, fused_chains)                                       \
    const hbs_kernels name = {.id = (hash_id),                                                     \
                              .batch = BATCH,                                                      \
                              .hash = &(hash_table),                                               \
                              .chains = (fused_chains),                                            \
                              .nodes = hbs_lms_nodes};                                             \
    const hbs_sign_kernels name##_sign = {&(name), 1, hbs_lms_secrets, hbs_lms_leaves}

LMS_KERNELS(hbs_lms_shake256_thumb2, HBS_SHAKE256, hbs_shake256_thumb2, shake_chains);
LMS_KERNELS(hbs_lms_gimli_thumb2, HBS_GIMLI, hbs_gimli_thumb2, word_chains);
LMS_KERNELS(hbs_lms_keccak800_thumb2, HBS_KECCAK800, hbs_keccak800_thumb2, word_chains);
LMS_KERNELS(hbs_lms_keccak800r12_thumb2, HBS_KECCAK800R12, hbs_keccak800r12_thumb2, word_chains);
#endif
