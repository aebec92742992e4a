#include "schemes/lms/names.h"

#include "schemes/lms/params.h"
#include "util/bytes.h"

typedef struct {
    const char *word;
    const char *iana_tree, *iana_ots;
    uint8_t hash, n;
} hash_name;

static const hash_name hash_names[] = {
    {"SHA256_192", "LMS_SHA256_M24_H", "/LMOTS_SHA256_N24_W", HBS_SHA256, 24},
    {"SHA256", "LMS_SHA256_M32_H", "/LMOTS_SHA256_N32_W", HBS_SHA256, 32},
    {"SHAKE256_192", "LMS_SHAKE_M24_H", "/LMOTS_SHAKE_N24_W", HBS_SHAKE256, 24},
    {"SHAKE256", "LMS_SHAKE_M32_H", "/LMOTS_SHAKE_N32_W", HBS_SHAKE256, 32},
    {"GIMLI", NULL, NULL, HBS_GIMLI, 32},
    {"KECCAK800R12", NULL, NULL, HBS_KECCAK800R12, 32},
    {"KECCAK800", NULL, NULL, HBS_KECCAK800, 32},
};
static const hash_name *const hash_names_end = hash_names + HBS_COUNT(hash_names);

/* The hash of the names that mention none. */
static const hash_name *const plain_sha256 = &hash_names[1];

static hbs_status add_level(hbs_lms_params *params, const hash_name *hash, uint32_t h, uint32_t w) {
    hbs_lms_level level = {hash->hash, hash->n, hbs_byte_or_zero(h), hbs_byte_or_zero(w)};
    hbs_status status =
        params->levels < HBS_LMS_MAX_LEVELS ? hbs_lms_check_level(&level) : HBS_LMS_LEVELS;
    if (status == HBS_OK) {
        params->level[params->levels++] = level;
    }
    return status;
}

static const hash_name *take_hash(const char **cursor) {
    for (const hash_name *hash = hash_names; hash < hash_names_end; hash++) {
        const char *at = *cursor;
        if (hbs_take(&at, "-") && hbs_take(&at, hash->word) && (*at == '-' || *at == '\0')) {
            *cursor = at;
            return hash;
        }
    }
    return NULL;
}

/* -SHA256-H10-W4-H5-W8. A level may name another hash, which then holds from there down. */
static hbs_status parse_own(hbs_lms_params *params, const char **cursor) {
    const hash_name *hash = NULL;
    hbs_status status;
    do {
        const hash_name *named = take_hash(cursor);
        hash = named != NULL ? named : hash;
        if (hash == NULL) {
            return HBS_LMS_HASH;
        }
        uint32_t h = hbs_take_labelled(cursor, "-H");
        status = add_level(params, hash, h, hbs_take_labelled(cursor, "-W"));
    } while (status == HBS_OK && **cursor == '-');
    return status;
}

/* LMS_SHA256_M32_H10/LMOTS_SHA256_N32_W4, with commas between levels. */
static hbs_status parse_iana(hbs_lms_params *params, const char **cursor) {
    hbs_status status;
    do {
        const hash_name *hash = hash_names;
        while (hash < hash_names_end &&
               (hash->iana_tree == NULL || !hbs_take(cursor, hash->iana_tree))) {
            hash++;
        }
        if (hash == hash_names_end) {
            return HBS_LMS_HASH;
        }
        uint32_t h = hbs_take_labelled(cursor, "");
        status = add_level(params, hash, h, hbs_take_labelled(cursor, hash->iana_ots));
    } while (status == HBS_OK && (hbs_take(cursor, ", ") || hbs_take(cursor, ",")));
    return status;
}

static hbs_status add_levels(hbs_lms_params *params, uint32_t count, uint32_t h, uint32_t w) {
    hbs_status status = count == 0 ? HBS_LMS_LEVELS : HBS_OK;
    for (; count > 0 && status == HBS_OK; count--) {
        status = add_level(params, plain_sha256, h, w);
    }
    return status;
}

/* Table I of Kampanakis et al., and wolfSSL's L2_H10_W4. */
static hbs_status parse_papers(hbs_lms_params *params, const char **cursor) {
    uint32_t levels;
    if (hbs_take(cursor, "LMS256")) {
        uint32_t h = hbs_take_labelled(cursor, "H");
        return add_levels(params, 1, h, hbs_take_labelled(cursor, "W"));
    }
    if (hbs_take(cursor, "HSS256L2")) {
        uint32_t w = hbs_take_labelled(cursor, "W");
        add_levels(params, 1, 20, w);
        return add_levels(params, 1, 15, w);
    }
    if (hbs_take(cursor, "HSS256L3o")) {
        uint32_t w = hbs_take_labelled(cursor, "W");
        add_levels(params, 1, 15, w);
        return add_levels(params, 2, 10, w);
    }
    if (hbs_take(cursor, "L") && hbs_take_number(cursor, &levels)) {
        uint32_t h = hbs_take_labelled(cursor, "_H");
        return add_levels(params, levels, h, hbs_take_labelled(cursor, "_W"));
    }
    return HBS_NAME_UNKNOWN;
}

static bool starts_with(const char *name, const char *word) {
    return hbs_take(&name, word);
}

hbs_status hbs_lms_parse_name(hbs_params *params, bool *either_framing, const char *name) {
    bool hss = starts_with(name, "HSS-"), own = hss || starts_with(name, "LMS-");
    hbs_status status;
    *params = (hbs_params){0};
    if (own) {
        name += sizeof "LMS" - 1;
        status = parse_own(&params->lms, &name);
    } else {
        status = (starts_with(name, "LMS_") ? parse_iana : parse_papers)(&params->lms, &name);
        hss = params->lms.levels > 1;
    }
    params->family = hss ? HBS_HSS : HBS_LMS;
    *either_framing = !own && !hss;
    if (status != HBS_OK) {
        return status;
    }
    if (!hss && params->lms.levels > 1) {
        return HBS_LMS_LEVELS;
    }
    return *name == '\0' ? HBS_OK : HBS_NAME_UNKNOWN;
}

void hbs_lms_put_name(hbs_text *text, const hbs_params *params) {
    const hash_name *current = NULL;
    hbs_put(text, params->family == HBS_HSS ? "HSS" : "LMS");
    for (size_t i = 0; i < hbs_min(params->lms.levels, HBS_LMS_MAX_LEVELS); i++) {
        const hbs_lms_level *level = &params->lms.level[i];
        const hash_name *hash = hash_names;
        while (hash < hash_names_end && (hash->hash != level->hash || hash->n != level->n)) {
            hash++;
        }
        if (hash == hash_names_end) {
            hbs_put(text, "-H?-W?");
            continue;
        }
        if (hash != current) {
            hbs_put(text, "-");
            hbs_put(text, hash->word);
            current = hash;
        }
        hbs_put_labelled(text, "-H", level->h);
        hbs_put_labelled(text, "-W", level->w);
    }
}
