#include "schemes/xmss/names.h"

#include "schemes/xmss/params.h"

/* In the order of hbs_xmss_functions. "SHAKE" is SHAKE128 at 256 bits, and SHAKE256 at 512. */
static const char *const words[HBS_XMSS_FUNCTIONS] = {
    "SHA2_",     "SHA2_",  "SHAKE_",     "SHAKE_",        "SHA2_",   "SHAKE256_",
    "SHAKE256_", "GIMLI_", "KECCAK800_", "KECCAK800R12_", "CHACHA_",
};

static const char *const forms[] = {"", "+SIMPLE", "+SIMPLE+PRE"};

/* SHA2_20/2_256, if its hash and length are those of `function`. */
static bool take_function(hbs_xmss_params *params, const char **cursor, unsigned function) {
    const char *at = *cursor;
    if (!hbs_take(&at, words[function])) {
        return false;
    }
    params->h = hbs_byte_or_zero(hbs_take_labelled(&at, ""));
    params->d = *at == '/' ? hbs_byte_or_zero(hbs_take_labelled(&at, "/")) : 1;
    params->hash = hbs_xmss_functions[function].hash;
    params->n = hbs_xmss_functions[function].n;
    if (hbs_take_labelled(&at, "_") != 8U * params->n) {
        return false;
    }
    *cursor = at;
    return true;
}

hbs_status hbs_xmss_parse_name(hbs_params *params, const char *name) {
    if (!hbs_take(&name, "XMSS")) {
        return HBS_NAME_UNKNOWN;
    }
    *params = (hbs_params){.family = hbs_take(&name, "MT") ? HBS_XMSSMT : HBS_XMSS};
    if (!hbs_take(&name, "-") && !hbs_take(&name, "_")) {
        return HBS_NAME_UNKNOWN;
    }
    unsigned function = 0;
    while (!take_function(&params->xmss, &name, function)) {
        if (++function == HBS_XMSS_FUNCTIONS) {
            return HBS_XMSS_HASH;
        }
    }
    while (params->xmss.form < HBS_COUNT(forms) && !hbs_is_word(name, forms[params->xmss.form])) {
        params->xmss.form++;
    }
    if (hbs_is_word(name, "+ROBUST")) {
        params->xmss.form = HBS_XMSS_ROBUST;
    }
    return hbs_xmss_shape(params).status;
}

void hbs_xmss_put_name(hbs_text *text, const hbs_params *params) {
    const hbs_xmss_params *xmss = &params->xmss;
    hbs_put(text, params->family == HBS_XMSS ? "XMSS" : "XMSSMT");
    if (hbs_xmss_shape(params).status != HBS_OK) {
        return;
    }
    hbs_put(text, "-");
    hbs_put_labelled(text, words[hbs_xmss_function_of(xmss)], xmss->h);
    if (xmss->d > 1) {
        hbs_put_labelled(text, "/", xmss->d);
    }
    hbs_put_labelled(text, "_", 8U * xmss->n);
    hbs_put(text, forms[xmss->form]);
}
