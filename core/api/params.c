/* Passes each question about a set to its scheme. */
#include "api/params.h"

#include "hbs_sign.h"
#include "schemes/lms/params.h"
#include "schemes/slh/params.h"
#include "schemes/sphincs256/params.h"
#include "schemes/xmss/params.h"

hbs_shape hbs_shape_of(const hbs_params *params) {
    if (params->from_key) {
        return (hbs_shape){.status = HBS_NAME_INCOMPLETE};
    }
    switch (params->family) {
    case HBS_LMS:
    case HBS_HSS:
        return hbs_lms_shape(params);
    case HBS_XMSS:
    case HBS_XMSSMT:
        return hbs_xmss_shape(params);
    case HBS_SLH_DSA:
    case HBS_SPHINCS_PLUS:
        return hbs_slh_shape(params);
    case HBS_SPHINCS_256:
        return hbs_sphincs256_shape();
    default:
        return (hbs_shape){.status = HBS_BAD_PARAMS};
    }
}

hbs_status hbs_params_check(const hbs_params *params) {
    return hbs_shape_of(params).status;
}

bool hbs_is_research(const hbs_params *params) {
    return hbs_shape_of(params).research;
}

bool hbs_is_stateful(const hbs_params *params) {
    return hbs_shape_of(params).stateful;
}

size_t hbs_public_key_bytes(const hbs_params *params) {
    return hbs_shape_of(params).public_key_bytes;
}

size_t hbs_signature_bytes(const hbs_params *params) {
    return hbs_shape_of(params).signature_bytes;
}

size_t hbs_seed_bytes(const hbs_params *params) {
    return hbs_shape_of(params).seed_bytes;
}

unsigned hbs_total_height(const hbs_params *params) {
    return hbs_shape_of(params).total_height;
}
