/* Runs one pass of a benchmark, of a parameter set or of a hash. */
#include "bench/session.h"

size_t hbs_bench_bytes(const hbs_bench *bench, hbs_pass pass) {
    return bench->primitive == NULL ? hbs_scheme_bench_bytes(bench, pass)
                                    : hbs_primitive_bench_bytes(bench, pass);
}

hbs_status hbs_bench_run(hbs_bench_result *result, const hbs_bench *bench, hbs_pass pass,
                         const hbs_meter *meter, void *memory, size_t size) {
    hbs_status status = bench->primitive == NULL ? hbs_params_check(&bench->params) : HBS_OK;
    if (status != HBS_OK) {
        return status;
    }
    if (bench->runs == 0 || !hbs_bench_has_operation(bench)) {
        return HBS_BAD_CALL;
    }
    if (!hbs_work_fits(memory, size, hbs_bench_bytes(bench, pass))) {
        return HBS_WORKSPACE;
    }
    hbs_session session = {.bench = bench, .pass = pass, .meter = meter, .result = result};
    *result = (hbs_bench_result){.min = UINT64_MAX};
    hbs_sha256.init(&hbs_sha256, &session.digest);
    status = bench->primitive == NULL ? hbs_scheme_bench_run(&session, memory)
                                      : hbs_primitive_bench_run(&session, memory);
    hbs_sha256.final(&session.digest, result->digest, sizeof result->digest);
    return status;
}
