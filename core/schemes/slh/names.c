#include "schemes/slh/names.h"

#include "schemes/slh/params.h"

static const char *const sizes[HBS_SLH_STANDARD_SHAPES] = {"-128s", "-128f", "-192s",
                                                           "-192f", "-256s", "-256f"};

/* 0, which no set has, unless `w` is a power of two. */
static uint8_t log2_of(uint32_t w) {
    uint8_t bits = 8;
    while (bits > 0 && w != UINT32_C(1) << bits) {
        bits--;
    }
    return bits;
}

/* -128s, or -n16-h22-d1-a24-k6-w4. */
static bool take_shape(hbs_slh_params *params, const char **cursor) {
    static const char *const labels[] = {"-n", "-h", "-d", "-a", "-k", "-w"};
    uint32_t values[HBS_COUNT(labels)];
    for (unsigned i = 0; i < HBS_SLH_STANDARD_SHAPES; i++) {
        if (hbs_take(cursor, sizes[i])) {
            *params = hbs_slh_standard[i];
            return true;
        }
    }
    for (size_t i = 0; i < HBS_COUNT(labels); i++) {
        if (!hbs_take(cursor, labels[i]) || !hbs_take_number(cursor, &values[i])) {
            return false;
        }
    }
    *params = (hbs_slh_params){
        .n = hbs_byte_or_zero(values[0]),
        .h = hbs_byte_or_zero(values[1]),
        .d = hbs_byte_or_zero(values[2]),
        .a = hbs_byte_or_zero(values[3]),
        .k = hbs_byte_or_zero(values[4]),
        .lg_w = log2_of(values[5]),
    };
    return true;
}

/* SPX192H15w16 and the others of Kampanakis et al., Table I. */
static hbs_status parse_paper(hbs_params *params, const char *name) {
    static const hbs_slh_params sets[] = {
        {HBS_SHA256, 24, 15, 3, 13, 18, 0}, {HBS_SHA256, 24, 20, 4, 13, 18, 0},
        {HBS_SHA256, 24, 35, 5, 12, 20, 0}, {HBS_SHA256, 32, 15, 3, 16, 19, 0},
        {HBS_SHA256, 32, 20, 4, 16, 19, 0}, {HBS_SHA256, 32, 35, 5, 15, 21, 0},
    };
    uint32_t bits = hbs_take_labelled(&name, "SPX"), h = hbs_take_labelled(&name, "H");
    uint32_t w = hbs_take_labelled(&name, "w");
    for (size_t i = 0; i < HBS_COUNT(sets) && *name == '\0' && (w == 16 || w == 256); i++) {
        if (8U * sets[i].n == bits && sets[i].h == h) {
            *params = (hbs_params){.family = HBS_SPHINCS_PLUS, .slh = sets[i]};
            params->slh.lg_w = log2_of(w);
            return HBS_OK;
        }
    }
    return HBS_NAME_UNKNOWN;
}

hbs_status hbs_slh_parse_name(hbs_params *params, const char *name) {
    bool fips = hbs_take(&name, "SLH-DSA") || hbs_take(&name, "id-slh-dsa");
    if (!fips && !hbs_take(&name, "SPHINCS+") && !hbs_take(&name, "SPHINCS")) {
        return parse_paper(params, name);
    }
    *params = (hbs_params){.family = fips ? HBS_SLH_DSA : HBS_SPHINCS_PLUS};
    if (*name == '\0') {
        return HBS_NAME_INCOMPLETE;
    }
    bool sha2 = hbs_take(&name, "-SHA2");
    if ((!sha2 && !hbs_take(&name, "-SHAKE")) || (*name != '-' && *name != '\0')) {
        return HBS_SLH_HASH;
    }
    if (!take_shape(&params->slh, &name) ||
        (*name != '\0' && (fips || !hbs_is_word(name, "-simple")))) {
        return HBS_SLH_SYNTAX;
    }
    params->slh.hash = sha2 ? HBS_SHA256 : HBS_SHAKE256;
    return hbs_slh_shape(params).status;
}

void hbs_slh_put_name(hbs_text *text, const hbs_params *params) {
    const hbs_slh_params *slh = &params->slh;
    unsigned standard = hbs_slh_standard_shape(slh);
    hbs_put(text, params->family == HBS_SLH_DSA ? "SLH-DSA" : "SPHINCS+");
    if (hbs_slh_shape(params).status != HBS_OK) {
        return;
    }
    hbs_put(text, slh->hash == HBS_SHA256 ? "-SHA2" : "-SHAKE");
    if (standard < HBS_SLH_STANDARD_SHAPES) {
        hbs_put(text, sizes[standard]);
        return;
    }
    hbs_put_labelled(text, "-n", slh->n);
    hbs_put_labelled(text, "-h", slh->h);
    hbs_put_labelled(text, "-d", slh->d);
    hbs_put_labelled(text, "-a", slh->a);
    hbs_put_labelled(text, "-k", slh->k);
    hbs_put_labelled(text, "-w", 1U << slh->lg_w);
}
