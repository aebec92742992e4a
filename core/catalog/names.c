/* From a name to parameters, and back, for every family. */
#include "catalog/names.h"

#include "schemes/lms/names.h"
#include "schemes/lms/params.h"
#include "schemes/slh/names.h"
#include "schemes/slh/params.h"
#include "schemes/xmss/names.h"
#include "schemes/xmss/params.h"

#define SPHINCS_256_NAME "SPHINCS-256"

hbs_status hbs_parse_name(hbs_params *params, bool *either_framing, const char *name) {
    static const char *const words[] = {
        [HBS_LMS] = "lms", [HBS_HSS] = "hss", [HBS_XMSS] = "xmss", [HBS_XMSSMT] = "xmssmt"};
    *either_framing = false;
    for (size_t family = HBS_LMS; family < HBS_COUNT(words); family++) {
        if (hbs_is_word(name, words[family])) {
            *params = (hbs_params){.family = (uint8_t)family, .from_key = true};
            return HBS_OK;
        }
    }
    if (hbs_is_word(name, SPHINCS_256_NAME)) {
        *params = (hbs_params){.family = HBS_SPHINCS_256};
        return HBS_OK;
    }
    hbs_status status = hbs_xmss_parse_name(params, name);
    if (status == HBS_NAME_UNKNOWN) {
        status = hbs_slh_parse_name(params, name);
    }
    return status == HBS_NAME_UNKNOWN ? hbs_lms_parse_name(params, either_framing, name) : status;
}

hbs_status hbs_params_from_name(hbs_params *params, const char *name) {
    bool either_framing;
    hbs_status status = hbs_parse_name(params, &either_framing, name);
    return hbs_keep_if_ok(params,
                          status == HBS_OK && params->from_key ? HBS_NAME_INCOMPLETE : status);
}

void hbs_put_name(hbs_text *text, const hbs_params *params) {
    if (hbs_lms_is_family(params)) {
        hbs_lms_put_name(text, params);
    } else if (hbs_xmss_is_family(params)) {
        hbs_xmss_put_name(text, params);
    } else if (hbs_slh_is_family(params)) {
        hbs_slh_put_name(text, params);
    } else if (params->family == HBS_SPHINCS_256) {
        hbs_put(text, SPHINCS_256_NAME);
    }
}

void hbs_params_name(char name[HBS_NAME_BYTES], const hbs_params *params) {
    hbs_text text = hbs_text_in(name, HBS_NAME_BYTES);
    hbs_put_name(&text, params);
}

hbs_status hbs_prehash_from_name(const hbs_prehash **prehash, const char *name) {
    static const struct {
        const char *name;
        const hbs_prehash *prehash;
    } known[] = {
        {"SHA2-224", &hbs_prehash_sha2_224},         {"SHA2-256", &hbs_prehash_sha2_256},
        {"SHA2-384", &hbs_prehash_sha2_384},         {"SHA2-512", &hbs_prehash_sha2_512},
        {"SHA2-512/224", &hbs_prehash_sha2_512_224}, {"SHA2-512/256", &hbs_prehash_sha2_512_256},
        {"SHA3-224", &hbs_prehash_sha3_224},         {"SHA3-256", &hbs_prehash_sha3_256},
        {"SHA3-384", &hbs_prehash_sha3_384},         {"SHA3-512", &hbs_prehash_sha3_512},
        {"SHAKE-128", &hbs_prehash_shake_128},       {"SHAKE-256", &hbs_prehash_shake_256},
    };
    for (size_t i = 0; i < HBS_COUNT(known); i++) {
        if (hbs_is_word(name, known[i].name)) {
            *prehash = known[i].prehash;
            return HBS_OK;
        }
    }
    return HBS_PREHASH_UNKNOWN;
}
