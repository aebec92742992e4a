#include "schemes/lms/params.h"

#include "merkle/wots.h"
#include "util/bytes.h"

/* Both code spaces run through four groups: SHA-256 with n = 32 and 24, then SHAKE256 with
 * n = 32 and 24. A group has five heights, or four Winternitz widths. */
#define GROUPS 4
#define FIRST_TREE_CODE 5
#define HEIGHTS 5
#define FIRST_OTS_CODE 1
#define WIDTHS 4

/* Private-use codes (docs/reference/research-sets.md): 0xe0, 0, the hash, and then h or w. */
#define RESEARCH_CODES 0xe0000000

static bool is_research_hash(unsigned hash) {
    return hash >= HBS_GIMLI && hash <= HBS_KECCAK800R12;
}

static uint32_t group_of(const hbs_lms_level *level) {
    return (level->hash == HBS_SHAKE256 ? 2U : 0U) + (level->n == 24 ? 1U : 0U);
}

uint32_t hbs_lms_tree_code(const hbs_lms_level *level) {
    if (is_research_hash(level->hash)) {
        return RESEARCH_CODES | (uint32_t)level->hash << 8 | level->h;
    }
    return FIRST_TREE_CODE + HEIGHTS * group_of(level) + level->h / 5U - 1;
}

uint32_t hbs_lms_ots_code(const hbs_lms_level *level) {
    if (is_research_hash(level->hash)) {
        return RESEARCH_CODES | (uint32_t)level->hash << 8 | level->w;
    }
    uint32_t log2_w = level->w == 8 ? 3 : level->w / 2U;
    return FIRST_OTS_CODE + WIDTHS * group_of(level) + log2_w;
}

hbs_status hbs_lms_check_level(const hbs_lms_level *level) {
    bool standard = level->hash == HBS_SHA256 || level->hash == HBS_SHAKE256;
    if (standard ? level->n != 24 && level->n != 32
                 : !is_research_hash(level->hash) || level->n != 32) {
        return HBS_LMS_HASH;
    }
    if (level->h < 5 || level->h > HBS_LMS_MAX_HEIGHT || level->h % 5 != 0) {
        return HBS_LMS_HEIGHT;
    }
    return level->w != 0 && 8 % level->w == 0 ? HBS_OK : HBS_LMS_WINTERNITZ;
}

static hbs_status decode_research(hbs_lms_level *level, const uint8_t *codes) {
    hbs_lms_level read = {.hash = codes[2], .n = 32, .h = codes[3], .w = codes[7]};
    if (hbs_lms_check_level(&read) != HBS_OK || hbs_lms_tree_code(&read) != hbs_load32_be(codes) ||
        hbs_lms_ots_code(&read) != hbs_load32_be(codes + 4) || !is_research_hash(read.hash)) {
        return HBS_KEY_TYPE;
    }
    *level = read;
    return HBS_OK;
}

hbs_status hbs_lms_decode(hbs_lms_level *level, const uint8_t codes[HBS_LMS_CODES_BYTES]) {
    uint32_t tree = hbs_load32_be(codes) - FIRST_TREE_CODE;
    uint32_t ots = hbs_load32_be(codes + 4) - FIRST_OTS_CODE;
    if (tree >= GROUPS * HEIGHTS || ots >= GROUPS * WIDTHS) {
        return decode_research(level, codes);
    }
    uint32_t group = ots / WIDTHS;
    if (tree / HEIGHTS != group) {
        return HBS_KEY_HASHES;
    }
    if (5 * (tree % HEIGHTS + 1) > HBS_LMS_MAX_HEIGHT) {
        return HBS_KEY_TYPE;
    }
    level->hash = group < 2 ? HBS_SHA256 : HBS_SHAKE256;
    level->n = group % 2 == 0 ? 32 : 24;
    level->h = (uint8_t)(5 * (tree % HEIGHTS + 1));
    level->w = (uint8_t)(1U << ots % WIDTHS);
    return HBS_OK;
}

hbs_shape hbs_lms_shape(const hbs_params *params) {
    const hbs_lms_params *lms = &params->lms;
    unsigned most = params->family == HBS_HSS ? HBS_LMS_MAX_LEVELS : 1;
    if (lms->levels < 1 || lms->levels > most) {
        return (hbs_shape){.status = HBS_LMS_LEVELS};
    }
    hbs_shape shape = {.stateful = true};
    for (unsigned i = 0; i < lms->levels; i++) {
        hbs_status status = hbs_lms_check_level(&lms->level[i]);
        if (status != HBS_OK) {
            return (hbs_shape){.status = status};
        }
        shape.research = shape.research || is_research_hash(lms->level[i].hash);
        shape.total_height += lms->level[i].h;
        shape.signing_leaves += UINT32_C(1) << lms->level[i].h;
    }
    shape.top_height = lms->level[0].h;
    shape.bottom_height = lms->level[lms->levels - 1].h;
    shape.seed_bytes = lms->level[0].n + (size_t)HBS_LMS_ID_BYTES;
    shape.public_key_bytes = hbs_lms_prefix_bytes(params) + hbs_lms_key_bytes(lms->level);
    shape.signature_bytes = hbs_lms_prefix_bytes(params) + hbs_lms_upper_bytes(lms) +
                            hbs_lms_signature_bytes(&lms->level[lms->levels - 1]);
    return shape;
}

size_t hbs_lms_signature_bytes(const hbs_lms_level *level) {
    /* q and two type codes; C, the chains and the path. */
    return 12 + (size_t)level->n * (1 + hbs_wots_chains(level->n, level->w) + level->h);
}

size_t hbs_lms_upper_bytes(const hbs_lms_params *params) {
    size_t bytes = 0;
    for (unsigned i = 1; i < params->levels; i++) {
        bytes += hbs_lms_signature_bytes(&params->level[i - 1]);
        bytes += hbs_lms_key_bytes(&params->level[i]);
    }
    return bytes;
}

bool hbs_lms_allows(const hbs_params *params, uint32_t depth, const hbs_lms_level *level) {
    return params->from_key ? !is_research_hash(level->hash)
                            : memcmp(&params->lms.level[depth], level, sizeof *level) == 0;
}

hbs_status hbs_lms_read_key(uint32_t *levels, hbs_lms_level *top, const hbs_params *params,
                            const uint8_t *key, size_t key_bytes) {
    size_t prefix = hbs_lms_prefix_bytes(params);
    if (key_bytes < prefix + HBS_LMS_CODES_BYTES) {
        return HBS_KEY_LENGTH;
    }
    *levels = prefix == 0 ? 1 : hbs_load32_be(key);
    if (*levels < 1 || *levels > HBS_LMS_MAX_LEVELS) {
        return HBS_KEY_LEVELS;
    }
    hbs_status status = hbs_lms_decode(top, key + prefix);
    if (status != HBS_OK) {
        return status;
    }
    if (key_bytes != prefix + hbs_lms_key_bytes(top)) {
        return HBS_KEY_LENGTH;
    }
    if (params->from_key) {
        return hbs_lms_allows(params, 0, top) ? HBS_OK : HBS_KEY_RESEARCH;
    }
    return params->lms.levels == *levels && hbs_lms_allows(params, 0, top) ? HBS_OK
                                                                           : HBS_KEY_MISMATCH;
}

void hbs_lms_shape_tree(hbs_tree *tree, const hbs_lms_level *level) {
    tree->n = level->n;
    tree->height = level->h;
    tree->digit_bits = level->w;
    tree->chains = (uint16_t)hbs_wots_chains(level->n, level->w);
}
