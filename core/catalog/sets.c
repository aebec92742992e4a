/* The standard sets: which are approved, and which a signature could be of. */
#include "hbs_catalog.h"
#include "schemes/lms/inspect.h"
#include "schemes/lms/params.h"
#include "schemes/slh/params.h"
#include "schemes/xmss/params.h"

/* Type codes count from 1 to these (RFC 8391, section 8, and SP 800-208, section 5). */
#define XMSS_CODES 0x15
#define XMSSMT_CODES 0x38

/* The order in which a signature is tried. */
enum {
    FIRST_XMSS = 2, /* after LMS and HSS */
    FIRST_XMSSMT = FIRST_XMSS + XMSS_CODES,
    FIRST_SLH = FIRST_XMSSMT + XMSSMT_CODES,
    SPHINCS_256 = FIRST_SLH + HBS_STANDARD_SLH_SETS
};

/* hbs_xmss_read_key refuses a key that is only a type code, but it decodes the set first. */
static hbs_params xmss_set(uint8_t family, unsigned code) {
    const uint8_t key[HBS_XMSS_CODE_BYTES] = {0, 0, 0, (uint8_t)code};
    hbs_params set;
    hbs_xmss_read_key(&set, &(hbs_params){.family = family, .from_key = true}, key, sizeof key);
    return set;
}

static hbs_params set_at(unsigned place) {
    if (place < FIRST_XMSS) {
        return (hbs_params){.family = place == 0 ? HBS_LMS : HBS_HSS};
    }
    if (place < FIRST_XMSSMT) {
        return xmss_set(HBS_XMSS, place - FIRST_XMSS + 1);
    }
    if (place < FIRST_SLH) {
        return xmss_set(HBS_XMSSMT, place - FIRST_XMSSMT + 1);
    }
    return place < SPHINCS_256 ? hbs_standard_slh_set(place - FIRST_SLH)
                               : (hbs_params){.family = HBS_SPHINCS_256};
}

bool hbs_next_signature_set(hbs_params *params, hbs_index *index, unsigned *cursor,
                            const hbs_source *signature) {
    while (*cursor <= SPHINCS_256) {
        *params = set_at((*cursor)++);
        hbs_status status = hbs_lms_is_family(params)
                                ? hbs_lms_inspect_signature(params, index, signature)
                                : hbs_inspect(params, index, NULL, 0, signature);
        if (status == HBS_OK) {
            return true;
        }
    }
    return false;
}

bool hbs_is_approved(const hbs_params *params) {
    if (hbs_params_check(params) != HBS_OK || hbs_is_research(params)) {
        return false;
    }
    if (hbs_xmss_is_family(params)) {
        const hbs_xmss_params *xmss = &params->xmss;
        return xmss->n <= 32 && (xmss->hash == HBS_SHA256 || xmss->hash == HBS_SHAKE256);
    }
    for (unsigned i = 1; hbs_lms_is_family(params) && i < params->lms.levels; i++) {
        const hbs_lms_level *top = params->lms.level;
        if (top[i].hash != top->hash || top[i].n != top->n) {
            return false;
        }
    }
    return true;
}
