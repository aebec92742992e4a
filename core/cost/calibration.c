/* The benchmarks that calibrate the model. Each is small, and stresses a different component. */
#include "cost/model.h"

#include "schemes/lms/params.h"
#include "schemes/slh/params.h"
#include "schemes/xmss/params.h"

static bool lms_run(hbs_params *run, hbs_operation *operation, hbs_lms_level level,
                    unsigned number) {
    static const struct {
        uint8_t h, w;
        hbs_operation operation;
    } runs[] = {
        {5, 1, HBS_OP_VERIFY}, {25, 2, HBS_OP_VERIFY}, {5, 4, HBS_OP_VERIFY},
        {5, 2, HBS_OP_KEYGEN}, {5, 2, HBS_OP_SIGN},
    };
    if (number >= HBS_COUNT(runs)) {
        return false;
    }
    level.h = runs[number].h;
    level.w = runs[number].w;
    *run = (hbs_params){.family = HBS_LMS, .lms = {.levels = 1, .level = {level}}};
    *operation = runs[number].operation;
    return true;
}

/* Every XMSS set has the same chains, so only key generation has other proportions. */
static bool xmss_run(hbs_params *run, hbs_operation *operation, hbs_xmss_params xmss,
                     unsigned number) {
    xmss.d = 1;
    xmss.h = number == 1 ? 24 : 2;
    *run = (hbs_params){.family = HBS_XMSS, .xmss = xmss};
    *operation = number == 2 ? HBS_OP_KEYGEN : HBS_OP_VERIFY;
    return number <= 2;
}

static bool slh_run(hbs_params *run, hbs_operation *operation, const hbs_slh_params *slh,
                    unsigned number) {
    static const hbs_slh_params shapes[] = {
        {.h = 1, .d = 1, .a = 1, .k = 1, .lg_w = 2}, {.h = 1, .d = 1, .a = 20, .k = 8, .lg_w = 2},
        {.h = 1, .d = 1, .a = 1, .k = 1, .lg_w = 4}, {.h = 1, .d = 1, .a = 1, .k = 1, .lg_w = 2},
        {.h = 1, .d = 1, .a = 1, .k = 1, .lg_w = 2},
    };
    if (number >= HBS_COUNT(shapes)) {
        return false;
    }
    *run = (hbs_params){.family = HBS_SLH_DSA, .slh = shapes[number]};
    run->slh.hash = slh->hash;
    run->slh.n = slh->n;
    *operation = number < 3 ? HBS_OP_VERIFY : number == 3 ? HBS_OP_KEYGEN : HBS_OP_SIGN;
    return true;
}

bool hbs_calibration_run(hbs_params *run, hbs_operation *operation, const hbs_params *params,
                         unsigned level, unsigned number) {
    *operation = HBS_OP_VERIFY;
    if (hbs_lms_is_family(params)) {
        return level < params->lms.levels &&
               lms_run(run, operation, params->lms.level[level], number);
    }
    if (level > 0) {
        return false;
    }
    if (hbs_xmss_is_family(params)) {
        return xmss_run(run, operation, params->xmss, number);
    }
    if (hbs_slh_is_family(params)) {
        return slh_run(run, operation, &params->slh, number);
    }
    *run = *params;
    *operation = number == 1 ? HBS_OP_KEYGEN : HBS_OP_VERIFY;
    return number <= 1;
}
