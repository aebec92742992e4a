/* What a public key says of its set, for every family. */
#include "catalog/names.h"
#include "schemes/lms/inspect.h"
#include "schemes/lms/params.h"
#include "schemes/slh/params.h"
#include "schemes/sphincs256/params.h"
#include "schemes/xmss/params.h"
#include "util/index.h"
#include "util/reader.h"

/* Whether the key is one of XMSS or XMSS^MT, as `family` says, and of which set. */
static bool read_as_xmss(hbs_params *set, hbs_family family, const uint8_t *key, size_t key_bytes) {
    hbs_status status = hbs_xmss_read_key(
        set, &(hbs_params){.family = (uint8_t)family, .from_key = true}, key, key_bytes);
    return status == HBS_OK || status == HBS_KEY_RESEARCH;
}

static bool is_any_xmss(const uint8_t *key, size_t key_bytes) {
    hbs_params set;
    return read_as_xmss(&set, HBS_XMSS, key, key_bytes) ||
           read_as_xmss(&set, HBS_XMSSMT, key, key_bytes);
}

/* An SLH-DSA key is only random bytes. At 48 it has the length of an LMS key, whose type code
 * starts with three fixed bytes. */
static bool may_be_slh(const uint8_t *key, size_t key_bytes) {
    return key_bytes == 32 || key_bytes == 64 || (key_bytes == 48 && hbs_load32_be(key) >> 8 != 0);
}

/* The key's length decides between LMS and HSS, so that a valid key of the other kind gives
 * HBS_KEY_MISMATCH. */
static hbs_status check_lms_key(hbs_params *params, bool either_framing, const uint8_t *key,
                                size_t key_bytes) {
    uint8_t family = hbs_lms_family_by_length(key_bytes);
    if (family == 0) {
        return HBS_KEY_LENGTH;
    }
    bool framing_allowed = either_framing || params->family == family;
    uint32_t levels;
    hbs_lms_level top;
    params->family = family;
    hbs_status status = hbs_lms_read_key(&levels, &top, params, key, key_bytes);
    return status == HBS_OK && !framing_allowed ? HBS_KEY_MISMATCH : status;
}

static hbs_status resolve_by_key(hbs_params *params, const uint8_t *key, size_t key_bytes) {
    *params = (hbs_params){.from_key = true};
    if (is_any_xmss(key, key_bytes)) {
        return key[0] == 0 ? HBS_KEY_AMBIGUOUS : HBS_KEY_RESEARCH;
    }
    if (may_be_slh(key, key_bytes)) {
        return HBS_KEY_AMBIGUOUS;
    }
    return key_bytes == HBS_S256_PUBLIC_KEY_BYTES ? HBS_KEY_RESEARCH
                                                  : check_lms_key(params, true, key, key_bytes);
}

static hbs_status check_named(hbs_params *params, bool either_framing, const uint8_t *key,
                              size_t key_bytes) {
    if (hbs_lms_is_family(params)) {
        return check_lms_key(params, either_framing, key, key_bytes);
    }
    if (hbs_xmss_is_family(params)) {
        hbs_params asked = *params;
        return hbs_xmss_read_key(params, &asked, key, key_bytes);
    }
    return key_bytes == hbs_public_key_bytes(params) ? HBS_OK : HBS_KEY_LENGTH;
}

static hbs_status resolve_by_name(hbs_params *params, const char *name, const uint8_t *key,
                                  size_t key_bytes) {
    bool either_framing;
    hbs_status status = hbs_parse_name(params, &either_framing, name);
    if (status != HBS_OK) {
        return status;
    }
    status = check_named(params, either_framing, key, key_bytes);
    if (status < HBS_KEY_LENGTH || status >= HBS_KEY_MISMATCH) {
        return status;
    }
    /* What is malformed for this set may be a good key of another. */
    hbs_params other;
    unsigned cursor = 0;
    return hbs_next_key_set(&other, &cursor, key, key_bytes) ? HBS_KEY_MISMATCH : status;
}

hbs_status hbs_params_for_key(hbs_params *params, const char *name, const uint8_t *public_key,
                              size_t public_key_bytes) {
    hbs_status status = name == NULL ? resolve_by_key(params, public_key, public_key_bytes)
                                     : resolve_by_name(params, name, public_key, public_key_bytes);
    return hbs_keep_if_ok(params, status);
}

/* The order in which a key is tried. */
enum {
    TRY_LMS = 0,
    TRY_XMSS = 1,
    TRY_XMSSMT = 2,
    TRY_SLH = 3,
    TRY_SPHINCS_256 = TRY_SLH + HBS_STANDARD_SLH_SETS
};

static bool key_fits(hbs_params *set, unsigned place, const uint8_t *key, size_t key_bytes) {
    if (place == TRY_LMS) {
        hbs_index index;
        *set = (hbs_params){.family = hbs_lms_family_by_length(key_bytes)};
        return set->family != 0 && hbs_lms_inspect(set, &index, key, key_bytes, NULL) == HBS_OK;
    }
    if (place < TRY_SLH) {
        return read_as_xmss(set, place == TRY_XMSS ? HBS_XMSS : HBS_XMSSMT, key, key_bytes);
    }
    if (place < TRY_SPHINCS_256) {
        *set = hbs_standard_slh_set(place - TRY_SLH);
        return may_be_slh(key, key_bytes) && 2 * (size_t)set->slh.n == key_bytes;
    }
    *set = (hbs_params){.family = HBS_SPHINCS_256};
    return key_bytes == HBS_S256_PUBLIC_KEY_BYTES;
}

bool hbs_next_key_set(hbs_params *params, unsigned *cursor, const uint8_t *public_key,
                      size_t public_key_bytes) {
    while (*cursor <= TRY_SPHINCS_256) {
        if (key_fits(params, (*cursor)++, public_key, public_key_bytes)) {
            return true;
        }
    }
    return false;
}

hbs_status hbs_inspect(hbs_params *params, hbs_index *index, const uint8_t *public_key,
                       size_t public_key_bytes, const hbs_source *signature) {
    if (hbs_lms_is_family(params)) {
        return hbs_lms_inspect(params, index, public_key, public_key_bytes, signature);
    }
    *index = (hbs_index){{0}};
    hbs_status status = hbs_params_check(params);
    if (status != HBS_OK || signature == NULL) {
        return status;
    }
    hbs_reader reader = {.source = *signature};
    hbs_require(&reader, signature->size == hbs_signature_bytes(params));
    if (hbs_xmss_is_family(params)) {
        size_t index_bytes = hbs_xmss_index_bytes(&params->xmss);
        hbs_read(&reader, index->bytes + sizeof *index - index_bytes, index_bytes);
        hbs_require(&reader, hbs_index_fits(index, params->xmss.h));
    }
    return reader.status;
}
