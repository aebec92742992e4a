/* Passes a query to the cost model of its family. */
#include "cost/model.h"

#include "schemes/lms/params.h"
#include "schemes/slh/params.h"
#include "schemes/xmss/params.h"

hbs_status hbs_cost_by_level(hbs_cost levels[HBS_HSS_MAX_LEVELS], const hbs_params *params,
                             hbs_operation operation, hbs_traversal traversal,
                             uint64_t message_bytes) {
    hbs_status status = hbs_params_check(params);
    if (status != HBS_OK) {
        return status;
    }
    if ((unsigned)operation > HBS_OP_VERIFY || (unsigned)traversal > HBS_TRAVERSAL_CACHE) {
        return HBS_BAD_CALL;
    }
    const hbs_cost_query query = {params, operation, traversal, message_bytes};
    memset(levels, 0, HBS_HSS_MAX_LEVELS * sizeof *levels);
    if (hbs_lms_is_family(params)) {
        hbs_lms_cost(levels, &query);
    } else if (hbs_xmss_is_family(params)) {
        hbs_xmss_cost(levels, &query);
    } else {
        *levels = hbs_slh_is_family(params) ? hbs_slh_cost(&query) : hbs_sphincs256_cost(&query);
    }
    return HBS_OK;
}

hbs_status hbs_cost_of(hbs_cost *cost, const hbs_params *params, hbs_operation operation,
                       hbs_traversal traversal, uint64_t message_bytes) {
    hbs_cost levels[HBS_HSS_MAX_LEVELS];
    hbs_status status = hbs_cost_by_level(levels, params, operation, traversal, message_bytes);
    memset(cost, 0, sizeof *cost);
    for (size_t i = 0; i < HBS_HSS_MAX_LEVELS && status == HBS_OK; i++) {
        hbs_cost_add(cost, 1, levels[i]);
    }
    return status;
}
