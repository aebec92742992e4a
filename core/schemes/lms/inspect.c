#include "schemes/lms/inspect.h"

#include "schemes/lms/params.h"
#include "util/index.h"
#include "util/reader.h"

uint8_t hbs_lms_family_by_length(size_t public_key_bytes) {
    size_t after_identifier = public_key_bytes - HBS_LMS_ROOT_OFFSET;
    if (after_identifier == 24 || after_identifier == 32) {
        return HBS_LMS;
    }
    return after_identifier == 4 + 24 || after_identifier == 4 + 32 ? HBS_HSS : 0;
}

/* In an LMS signature, only the path follows the tree's type code. */
static size_t tree_code_offset(const hbs_lms_level *level) {
    return hbs_lms_signature_bytes(level) - (size_t)level->n * level->h - 4;
}

static hbs_status parse_signature(hbs_params *params, hbs_index *index, const hbs_source *source) {
    hbs_reader reader = {.source = *source};
    unsigned levels = params->lms.levels;
    if (params->family == HBS_HSS) {
        hbs_require(&reader, hbs_read32_be(&reader) == levels - 1);
    }
    for (unsigned depth = 0; depth < levels && reader.status == HBS_OK; depth++) {
        hbs_lms_level *level = &params->lms.level[depth];
        size_t start = reader.offset;
        if (depth > 0) {
            uint8_t codes[HBS_LMS_CODES_BYTES];
            hbs_read(&reader, codes, sizeof codes);
            if (!hbs_require(&reader, hbs_lms_decode(level, codes) == HBS_OK)) {
                break;
            }
            start += hbs_lms_key_bytes(level);
        }
        reader.offset = start;
        uint32_t leaf = hbs_read32_be(&reader);
        hbs_require(&reader, leaf >> level->h == 0);
        hbs_index_append(index, leaf, level->h);
        hbs_require(&reader, hbs_read32_be(&reader) == hbs_lms_ots_code(level));
        reader.offset = start + tree_code_offset(level);
        hbs_require(&reader, hbs_read32_be(&reader) == hbs_lms_tree_code(level));
        reader.offset = start + hbs_lms_signature_bytes(level);
    }
    hbs_require(&reader, reader.offset == source->size);
    return reader.status;
}

hbs_status hbs_lms_inspect(hbs_params *params, hbs_index *index, const uint8_t *public_key,
                           size_t public_key_bytes, const hbs_source *signature) {
    uint32_t levels;
    *params = (hbs_params){.family = params->family, .from_key = true};
    *index = (hbs_index){{0}};
    hbs_status status =
        hbs_lms_read_key(&levels, params->lms.level, params, public_key, public_key_bytes);
    if (status != HBS_OK && status != HBS_KEY_RESEARCH) {
        return status;
    }
    params->lms.levels = (uint8_t)levels;
    params->from_key = false;
    return signature == NULL ? HBS_OK : parse_signature(params, index, signature);
}

/* Where the tree's code lies depends on n and w, so each pair is tried until the codes agree. */
static bool find_top_level(hbs_lms_level *top, const hbs_source *source, size_t start) {
    for (unsigned i = 0; i < 8; i++) {
        hbs_lms_level guess = {.n = i < 4 ? 32 : 24, .w = (uint8_t)(1U << i % 4)};
        hbs_reader reader = {.source = *source, .offset = start + 4};
        uint8_t codes[HBS_LMS_CODES_BYTES];
        hbs_read(&reader, codes + 4, 4);
        reader.offset = start + tree_code_offset(&guess);
        hbs_read(&reader, codes, 4);
        if (hbs_lms_decode(top, codes) == HBS_OK && top->n == guess.n && top->w == guess.w) {
            return true;
        }
    }
    return false;
}

hbs_status hbs_lms_inspect_signature(hbs_params *params, hbs_index *index,
                                     const hbs_source *signature) {
    hbs_reader reader = {.source = *signature};
    *params = (hbs_params){.family = params->family};
    *index = (hbs_index){{0}};
    uint32_t upper_levels = params->family == HBS_HSS ? hbs_read32_be(&reader) : 0;
    if (upper_levels >= HBS_HSS_MAX_LEVELS ||
        !find_top_level(params->lms.level, signature, hbs_lms_prefix_bytes(params))) {
        return HBS_INVALID;
    }
    params->lms.levels = (uint8_t)(upper_levels + 1);
    return parse_signature(params, index, signature);
}
