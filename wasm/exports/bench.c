/* The benchmark workloads, either timed or counted. */
#include "host.h"

#include "bench/host_meter.h"

#define PAGE_BYTES 65536

IMPORT("nanoseconds") double host_nanoseconds(void);
IMPORT("progress") void host_progress(double done, double total);

static hbs_bench bench;
static hbs_bench_result result;
static size_t stack_bytes;
static uint8_t *memory;
static size_t memory_bytes;

static uint64_t nanoseconds(void) {
    return (uint64_t)host_nanoseconds();
}

static void report(uint64_t done, uint64_t total) {
    host_progress((double)done, (double)total);
}

/* NULL past the last one. */
EXPORT("primitiveName") const char *primitive_name(unsigned number) {
    const hbs_primitive *primitive = hbs_primitive_at(number);
    return primitive == NULL ? NULL : primitive->name;
}

/* Replaces the name by its canonical form. */
EXPORT("benchSelect") hbs_status bench_select(unsigned operation) {
    hbs_status status = hbs_bench_select(&bench, name);
    bench.operation = operation;
    if (status == HBS_OK) {
        hbs_bench_name(name, &bench);
    }
    return status;
}

EXPORT("benchHasOperation") bool bench_has_operation(void) {
    return hbs_bench_has_operation(&bench);
}

EXPORT("benchSearches") bool bench_searches(void) {
    return hbs_bench_searches(&bench);
}

EXPORT("defaultRuns") uint32_t default_runs(void) {
    return hbs_default_runs(&bench);
}

/* Adds the memory for every pass, or returns false. */
EXPORT("benchPrepare")
bool bench_prepare(hbs_traversal traversal, uint32_t runs, hbs_kernel_choice kernels) {
    bench.traversal = traversal;
    bench.runs = runs;
    bench.kernels = kernels;
    memory_bytes =
        hbs_max(hbs_bench_bytes(&bench, HBS_PASS_TIMED), hbs_bench_bytes(&bench, HBS_PASS_COUNTED));
    uint64_t tries_bytes = hbs_bench_searches(&bench) ? 4 * (uint64_t)runs : 0;
    size_t page =
        __builtin_wasm_memory_grow(0, (size_t)((memory_bytes + tries_bytes) / PAGE_BYTES + 1));
    memory = (uint8_t *)(page * PAGE_BYTES);
    bench.tries = tries_bytes > 0 ? memory + memory_bytes : NULL;
    return page != SIZE_MAX;
}

EXPORT("benchTries") uint8_t *bench_tries(void) {
    return bench.tries;
}

EXPORT("benchRun") hbs_status bench_run(hbs_pass pass) {
    hbs_host_meter meter = {.nanoseconds = nanoseconds, .report = report};
    const hbs_meter hooks = hbs_host_meter_hooks(&meter);
    result = (hbs_bench_result){0};
    hbs_status status = hbs_bench_run(&result, &bench, pass, &hooks, memory, memory_bytes);
    stack_bytes = meter.stack_bytes;
    return status;
}

EXPORT("benchResult") const hbs_bench_result *bench_result(void) {
    return &result;
}

EXPORT("benchStackBytes") size_t bench_stack_bytes(void) {
    return stack_bytes;
}

EXPORT("kernelsName") const char *kernels_name(void) {
    return hbs_bench_kernels_name(&bench);
}
