/* The LMS engine for SHA-256, over HBS_LANE_SHA256 for single hashes. A back end with a better way
 * to run up to HBS_LMS_STEPS_LANES chains names it in HBS_LMS_STEPS. */
#ifndef HBS_ARCH_LANES_SHA256_LMS_H
#define HBS_ARCH_LANES_SHA256_LMS_H

#include "arch/lanes/sha256_lanes.h"
#include "schemes/lms/tweak.h"

/* All chains of a W2 or W4 signature at once: lanes idle only at the end of a batch. */
#define LMS_BATCH (HBS_ARCH_VECTOR_BYTES > 16 ? 133 : 67)

#define LMS_ID_WORDS (HBS_LMS_ID_BYTES / 4)

HBS_VECTOR_FUNCTION void start_lms(void *state, const hbs_tree *tree, const hbs_lane_job *job) {
    block_engine *lms = state;
    start_values(&lms->lanes, tree, 1);
    fill_lanes(lms->h, hbs_sha256_iv, 8);
    fill_lanes_from_bytes(lms->block, tree->public_seed, LMS_ID_WORDS);
    lms->block[LMS_ID_WORDS] = all_lanes(job->leaf);
    lms->block[12] = lms->block[13] = lms->block[14] = all_lanes(0);
    lms->block[15] = all_lanes(8U * (HBS_LMS_PREFIX_BYTES + 1 + tree->n));
    compress_head(lms->midstate, lms->h, lms->block);
}

/* I || u32(q) || u16(chain) || u8(step) || value */
HBS_VECTOR_FUNCTION void run_lms(void *state, unsigned steps, unsigned width) {
    block_engine *lms = state;
    lane_values *lanes = &lms->lanes;
#ifdef HBS_LMS_STEPS
    if (width <= HBS_LMS_STEPS_LANES && steps > 0) {
        lms->block[LMS_ID_WORDS + 1] = lanes->place << 16 | lanes->position << 8;
        HBS_LMS_STEPS((uint32_t *)lanes->value, (const uint32_t *)lms->block, LANES, width,
                      4 * lanes->in_words, steps);
        lanes->position += steps;
        return;
    }
#endif
    for (; steps > 0; steps--, lanes->position += 1) {
        put_shifted(lms->block + LMS_ID_WORDS + 1, lanes->place << 16 | lanes->position << 8, 24,
                    lanes);
        compress_tail(lanes->value, lms->h, lms->midstate, lms->block, width);
    }
}

/* A hash of I || u32(number) || u16(tag) || values, which lie two bytes off the block's words. */
typedef struct {
    stream hash;
    words carry;
} tagged_stream;

HBS_VECTOR_FUNCTION void begin_tagged(tagged_stream *tagged, const hbs_tree *tree, words number,
                                      uint32_t tag) {
    begin_stream(&tagged->hash, LANES);
    fill_lanes_from_bytes(tagged->hash.block, tree->public_seed, LMS_ID_WORDS);
    tagged->hash.count = LMS_ID_WORDS;
    put_word(&tagged->hash, number);
    tagged->carry = all_lanes(tag << 16);
}

HBS_VECTOR_FUNCTION void put_tagged(tagged_stream *tagged, const lane_values *lanes) {
    words shifted[8];
    unsigned count = lanes->out_words;
    for (unsigned i = 0; i < count; i++) {
        shifted[i] = tagged->carry | lanes->value[i] >> 16;
        tagged->carry = lanes->value[i] << 16;
    }
    put_words(&tagged->hash, shifted, count);
}

HBS_VECTOR_INLINE words counting_from(uint32_t first) {
    words numbers = {0};
    HBS_UNROLL
    for (unsigned lane = 0; lane < LANES; lane++) {
        numbers[lane] = lane;
    }
    return numbers + first;
}

/* Derives the secrets of the chains in `place`, and advances them by `steps`. */
HBS_VECTOR_FUNCTION void run_from_secrets(block_engine *lms, const hbs_tree *tree, unsigned steps,
                                          unsigned width) {
    lane_values *lanes = &lms->lanes;
    fill_lanes_from_bytes(lanes->value, tree->secret_seed, lanes->in_words);
    lanes->position = all_lanes(HBS_LMS_SECRET_STEP);
    run_lms(lms, 1, width);
    lanes->position = all_lanes(0);
    run_lms(lms, steps, width);
}

/* The same for any number of one key's chains. */
HBS_VECTOR_FUNCTION void run_chains_from_secrets(const hbs_tree *tree, const hbs_chains *chains,
                                                 unsigned steps) {
    block_engine lms;
    start_lms(&lms, tree, &(hbs_lane_job){.leaf = chains->leaf});
    for (unsigned first = 0; first < chains->count; first += LANES) {
        unsigned width = (unsigned)hbs_min(LANES, chains->count - first);
        lms.lanes.place = counting_from(chains->first + first);
        run_from_secrets(&lms, tree, steps, width);
        for (unsigned lane = 0; lane < width; lane++) {
            store_lane(&lms.lanes, lane, chains->values + (first + lane) * tree->n);
        }
    }
    hbs_wipe(&lms, sizeof lms);
}

static void make_lms_secrets(const hbs_tree *tree, const hbs_chains *chains) {
    run_chains_from_secrets(tree, chains, 0);
    hbs_lanes_wipe_spills();
}

static void make_lms_leaf(const hbs_tree *tree, uint8_t *out, uint32_t leaf) {
    hbs_chains ends = {.leaf = leaf, .values = hbs_chain_values(tree)};
    hbs_lms_begin(tree, hbs_outer_state(tree), leaf, HBS_LMS_D_PBLC);
    for (; ends.first < tree->chains; ends.first += ends.count) {
        ends.count = (unsigned)hbs_min(LMS_BATCH, tree->chains - ends.first);
        run_chains_from_secrets(tree, &ends, (1U << tree->digit_bits) - 1);
        tree->kernels->hash->update(hbs_outer_state(tree), ends.values, ends.count * tree->n);
    }
    hbs_lms_end_leaf(tree, out, leaf);
}

/* With a leaf in each lane, even the hash of the chain ends runs on all of them. */
HBS_VECTOR_FUNCTION void make_lms_leaf_per_lane(const hbs_tree *tree, uint8_t *out,
                                                uint32_t first) {
    block_engine lms;
    lane_values *lanes = &lms.lanes;
    tagged_stream tagged;
    words leaf = counting_from(first);
    start_lms(&lms, tree, &(hbs_lane_job){0});
    lms.block[LMS_ID_WORDS] = leaf;
    begin_tagged(&tagged, tree, leaf, HBS_LMS_D_PBLC);
    for (uint32_t chain = 0; chain < tree->chains; chain++) {
        lanes->place = all_lanes(chain);
        run_from_secrets(&lms, tree, (1U << tree->digit_bits) - 1, LANES);
        put_tagged(&tagged, lanes);
    }
    end_stream(&tagged.hash, lanes->value, tagged.carry, 16);
    begin_tagged(&tagged, tree, leaf + (UINT32_C(1) << tree->height), HBS_LMS_D_LEAF);
    put_tagged(&tagged, lanes);
    end_stream(&tagged.hash, lanes->value, tagged.carry, 16);
    for (unsigned lane = 0; lane < LANES; lane++) {
        store_lane(lanes, lane, out + lane * tree->n);
    }
    hbs_wipe(&lms, sizeof lms);
}

static void make_lms_leaves(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count) {
    if (count == LANES) {
        make_lms_leaf_per_lane(tree, out, first);
    } else {
        for (unsigned i = 0; i < count; i++) {
            make_lms_leaf(tree, out + i * tree->n, first + i);
        }
    }
    hbs_lanes_wipe_spills();
}

static const hbs_lane_engine lms_engine = {LANES, start_lms, load_lane, run_lms, store_lane};

#define LMS_SIGNING .lanes = LANES, .secrets = make_lms_secrets, .leaves = make_lms_leaves
HBS_DEFINE_KERNELS(lms_sha256, LMS_SIGNING, .engine = &lms_engine, .id = HBS_SHA256,
                   .batch = LMS_BATCH, .hash = &HBS_LANE_SHA256, .nodes = hbs_lms_nodes);

#endif
