#include "schemes/xmss/params.h"

#include "merkle/wots.h"

const hbs_xmss_function hbs_xmss_functions[HBS_XMSS_FUNCTIONS] = {
    {HBS_SHA256, 32},    {HBS_SHA512, 64},       {HBS_SHAKE128, 32}, {HBS_SHAKE256, 64},
    {HBS_SHA256, 24},    {HBS_SHAKE256, 32},     {HBS_SHAKE256, 24}, {HBS_GIMLI, 32},
    {HBS_KECCAK800, 32}, {HBS_KECCAK800R12, 32}, {HBS_CHACHA, 32},
};

#define STANDARD_FUNCTIONS 7
#define RESEARCH_CODES 0xe0
#define MAX_HEIGHT (HBS_LIMIT_HEIGHT < 24 ? HBS_LIMIT_HEIGHT : 24)
#define MAX_LAYERS (HBS_LIMIT_LEVELS < 30 ? HBS_LIMIT_LEVELS : 30)

/* Standard codes count from 1, through these shapes for each function in turn. */
typedef struct {
    unsigned count;
    struct {
        uint8_t h, d;
    } shapes[8];
} code_space;

static const code_space single = {3, {{10, 1}, {16, 1}, {20, 1}}};
static const code_space multi = {
    8, {{20, 2}, {20, 4}, {40, 2}, {40, 4}, {40, 8}, {60, 3}, {60, 6}, {60, 12}}};

unsigned hbs_xmss_function_of(const hbs_xmss_params *params) {
    unsigned i = 0;
    while (i < HBS_XMSS_FUNCTIONS &&
           (hbs_xmss_functions[i].hash != params->hash || hbs_xmss_functions[i].n != params->n)) {
        i++;
    }
    return i;
}

unsigned hbs_xmss_kernel_id(const hbs_xmss_params *params) {
    bool keccak800 = params->hash == HBS_KECCAK800 || params->hash == HBS_KECCAK800R12;
    return params->hash |
           (keccak800 && params->form == HBS_XMSS_SIMPLE_PRE ? HBS_XMSS_RATE_64 : 0U);
}

uint32_t hbs_xmss_code(const hbs_xmss_params *params) {
    const code_space *space = params->d == 1 ? &single : &multi;
    uint32_t function = hbs_xmss_function_of(params);
    bool may_be_standard = function < STANDARD_FUNCTIONS && params->form == HBS_XMSS_ROBUST;
    for (uint32_t i = 0; may_be_standard && i < space->count; i++) {
        if (space->shapes[i].h == params->h && space->shapes[i].d == params->d) {
            return 1 + function * space->count + i;
        }
    }
    return (uint32_t)(RESEARCH_CODES + params->form) << 24 | function << 16 |
           (uint32_t)params->h << 8 | params->d;
}

static hbs_status check(const hbs_params *params) {
    const hbs_xmss_params *xmss = &params->xmss;
    if (hbs_xmss_function_of(xmss) == HBS_XMSS_FUNCTIONS) {
        return HBS_XMSS_HASH;
    }
    bool layers_fit = params->family == HBS_XMSS ? xmss->d == 1 : xmss->d >= 2;
    if (!layers_fit || xmss->h > 60 || xmss->h % xmss->d != 0 || xmss->h / xmss->d < 2 ||
        xmss->h / xmss->d > MAX_HEIGHT || xmss->d > MAX_LAYERS) {
        return HBS_XMSS_SHAPE;
    }
    unsigned last_form = xmss->hash == HBS_CHACHA ? HBS_XMSS_ROBUST : HBS_XMSS_SIMPLE_PRE;
    return xmss->form <= last_form ? HBS_OK : HBS_XMSS_FORM;
}

size_t hbs_xmss_signature_bytes(const hbs_xmss_params *xmss) {
    size_t chains = hbs_wots_chains(xmss->n, HBS_XMSS_DIGIT_BITS);
    return hbs_xmss_index_bytes(xmss) + xmss->n * (1 + xmss->d * chains + xmss->h);
}

hbs_shape hbs_xmss_shape(const hbs_params *params) {
    const hbs_xmss_params *xmss = &params->xmss;
    hbs_status status = check(params);
    if (status != HBS_OK) {
        return (hbs_shape){.status = status};
    }
    size_t n = xmss->n;
    return (hbs_shape){
        .stateful = true,
        .research = hbs_xmss_code(xmss) >> 24 != 0,
        .total_height = xmss->h,
        .top_height = xmss->h / xmss->d,
        .bottom_height = xmss->h / xmss->d,
        .public_key_bytes = HBS_XMSS_CODE_BYTES + 2 * n,
        .signature_bytes = hbs_xmss_signature_bytes(xmss),
        .seed_bytes = 3 * n,
        .signing_leaves = (uint64_t)xmss->d << xmss->h / xmss->d,
    };
}

/* Reads a standard or a research code. It is valid only if its set encodes back to the same
 * code. */
static bool decode(hbs_params *set, const uint8_t *code) {
    const code_space *space = set->family == HBS_XMSS ? &single : &multi;
    uint32_t function = code[1];
    set->xmss =
        (hbs_xmss_params){.h = code[2], .d = code[3], .form = (uint8_t)(code[0] - RESEARCH_CODES)};
    if (code[0] == 0) {
        uint32_t place = hbs_load32_be(code) - 1;
        function = place / space->count;
        set->xmss = (hbs_xmss_params){.h = space->shapes[place % space->count].h,
                                      .d = space->shapes[place % space->count].d};
    }
    if (function >= HBS_XMSS_FUNCTIONS) {
        return false;
    }
    set->xmss.hash = hbs_xmss_functions[function].hash;
    set->xmss.n = hbs_xmss_functions[function].n;
    return check(set) == HBS_OK && hbs_xmss_code(&set->xmss) == hbs_load32_be(code);
}

hbs_status hbs_xmss_read_key(hbs_params *set, const hbs_params *asked, const uint8_t *key,
                             size_t key_bytes) {
    *set = (hbs_params){.family = asked->family};
    if (key_bytes < HBS_XMSS_CODE_BYTES) {
        return HBS_KEY_LENGTH;
    }
    if (!decode(set, key)) {
        return HBS_KEY_TYPE;
    }
    if (key_bytes != HBS_XMSS_CODE_BYTES + 2 * (size_t)set->xmss.n) {
        return HBS_KEY_LENGTH;
    }
    if (asked->from_key) {
        return key[0] == 0 ? HBS_OK : HBS_KEY_RESEARCH;
    }
    return memcmp(&set->xmss, &asked->xmss, sizeof set->xmss) == 0 ? HBS_OK : HBS_KEY_MISMATCH;
}

void hbs_xmss_shape_tree(hbs_tree *tree, const hbs_xmss_params *params) {
    tree->n = params->n;
    tree->height = params->h / params->d;
    tree->digit_bits = HBS_XMSS_DIGIT_BITS;
    tree->chains = (uint16_t)hbs_wots_chains(params->n, HBS_XMSS_DIGIT_BITS);
}
