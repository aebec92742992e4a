#include "app/commands.h"
#include "app/options.h"
#include "app/reply.h"
#include "bench/bench.h"
#include "util/bytes.h"

typedef struct {
    hbs_bench bench;
    uint32_t tries_bytes, counts;
} request;

typedef struct {
    job run;
    size_t stack_bytes; /* of the timed pass */
    hbs_bench_result results[HBS_PASS_COUNTED + 1];
} passes;

static bool refuse(const char *message, const char *culprit) {
    reply_error("argument", message, culprit);
    return false;
}

static bool read_options(request *asked, const console_line *line) {
    hbs_bench *bench = &asked->bench;
    uint32_t traversal = bench->traversal, kernels = bench->kernels;
    bench->runs = hbs_default_runs(bench);
    const option options[] = {
        {"runs=", .value = &bench->runs},
        {"traversal=", .value = &traversal, .names = hbs_traversal_name},
        {"kernels=", .value = &kernels, .names = options_kernels},
        {"tries=", .value = &asked->tries_bytes},
        {"counts=", .value = &asked->counts},
    };
    if (!options_read(line, 3, options, HBS_COUNT(options))) {
        return false;
    }
    bench->traversal = (hbs_traversal)traversal;
    bench->kernels = (hbs_kernel_choice)kernels;
    if (asked->tries_bytes > 0 &&
        (!hbs_bench_searches(bench) || asked->tries_bytes != 4 * (uint64_t)bench->runs)) {
        return refuse("tries takes 4 bytes for each run of a stateless verify", NULL);
    }
    return bench->runs > 0 || refuse("runs must be at least 1", NULL);
}

static bool read_request(request *asked, const console_line *line) {
    if (line->count < 3) {
        return refuse("usage: " BENCH_USAGE, NULL);
    }
    hbs_status status = hbs_bench_select(&asked->bench, line->words[1]);
    if (status != HBS_OK) {
        reply_status(status, line->words[1]);
        return false;
    }
    uint32_t operation;
    if (!options_choose(&operation, hbs_operation_name, line->words[2])) {
        return false;
    }
    asked->bench.operation = operation;
    if (!hbs_bench_has_operation(&asked->bench)) {
        return refuse("a hash has compress and hash, and a signature set the others",
                      line->words[2]);
    }
    return read_options(asked, line);
}

/* Only the timed pass reports progress. Later passes report it as complete. */
static bool hold_progress(void *self, uint64_t done, uint64_t total) {
    (void)done;
    return job_progress(self, total, total);
}

static uint64_t mean_of(const hbs_bench *bench, const hbs_bench_result *result) {
    return (result->total + bench->runs / 2) / bench->runs;
}

static bool wants_baseline_pass(const hbs_bench *bench, const port_facts *facts) {
    return bench->primitive == NULL && facts->counts_cycles;
}

static void report_result(const request *asked, const passes *done) {
    const hbs_bench *bench = &asked->bench;
    const hbs_bench_result *timed = &done->results[HBS_PASS_TIMED];
    const hbs_tally *tally = &done->results[HBS_PASS_COUNTED].tally;
    char name[HBS_NAME_BYTES];
    hbs_bench_name(name, bench);
    reply_begin("result");
    reply_text("algorithm", name);
    reply_text("operation", hbs_operation_name(bench->operation));
    reply_number("runs", bench->runs);
    reply_text("traversal", hbs_traversal_name(bench->traversal));
    reply_text("kernels", hbs_bench_kernels_name(bench));
    reply_text("seeds", "fixed");
    if (done->run.facts->counts_cycles) {
        reply_number("min", timed->min);
        reply_number("mean", mean_of(bench, timed));
        reply_number("max", timed->max);
    }
    if (wants_baseline_pass(bench, done->run.facts)) {
        reply_number("rest", mean_of(bench, &done->results[HBS_PASS_NULL_HASH]));
    }
    if (asked->counts) {
        reply_number("hashes", tally->hashes);
        reply_number("compressions", tally->compressions);
        reply_number("steps", tally->chain_steps);
    }
    reply_number("stack", done->stack_bytes);
    reply_number("work", timed->work_bytes);
    reply_hex("digest", timed->digest, sizeof timed->digest);
    reply_end();
}

static hbs_status run_passes(passes *all, const request *asked, void *memory, size_t size) {
    const hbs_bench *bench = &asked->bench;
    hbs_bench_result *results = all->results;
    hbs_meter hooks = {meter_start, meter_stop, job_progress, job_poll, &all->run};
    hbs_status status = hbs_bench_run(results, bench, HBS_PASS_TIMED, &hooks, memory, size);
    all->stack_bytes = all->run.meter.stack_bytes;
    hooks.progress = hold_progress;
    if (status == HBS_OK && wants_baseline_pass(bench, all->run.facts)) {
        status = hbs_bench_run(results + HBS_PASS_NULL_HASH, bench, HBS_PASS_NULL_HASH, &hooks,
                               memory, size);
    }
    if (status == HBS_OK && asked->counts) {
        status = hbs_bench_run(results + HBS_PASS_COUNTED, bench, HBS_PASS_COUNTED, &hooks, memory,
                               size);
    }
    return status;
}

void command_bench(const console_line *line, const port_facts *facts) {
    request asked = {0};
    if (!read_request(&asked, line)) {
        return;
    }
    passes all = {.run = job_begin(facts)};
    size_t size = hbs_max(hbs_bench_bytes(&asked.bench, HBS_PASS_TIMED),
                          asked.counts ? hbs_bench_bytes(&asked.bench, HBS_PASS_COUNTED) : 0);
    /* Allocate once, so that an out-of-memory error gives the total that is needed. */
    uint8_t *memory = job_take(
        &all.run, size > SIZE_MAX - asked.tries_bytes ? SIZE_MAX : size + asked.tries_bytes);
    if (memory == NULL || !job_fetch(&all.run, memory + size, "tries", 0, asked.tries_bytes)) {
        return;
    }
    asked.bench.tries = asked.tries_bytes > 0 ? memory + size : NULL;
    hbs_status status = run_passes(&all, &asked, memory, size);
    if (status == HBS_OK) {
        report_result(&asked, &all);
    } else {
        job_fail(&all.run, status, NULL);
    }
}
