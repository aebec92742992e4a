/* The benchmark workloads as a host program, for `leafsign bench --target native`:
 *
 *     bench-native ALGORITHM OPERATION RUNS TRAVERSAL KERNELS
 *
 * The last four are numbers. It names its build, and then runs a pass for each byte of its input,
 * which is an hbs_pass. A stateless `verify` first reads its tries. Each output line is JSON. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for clock_gettime */
#define _POSIX_C_SOURCE 200809L

#include "bench/host_meter.h"
#include "build_info.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef __clang__
#define NATIVE_COMPILER "clang " __clang_version__
#else
#define NATIVE_COMPILER "gcc " __VERSION__
#endif

#ifndef NATIVE_FLAGS
#define NATIVE_FLAGS "unknown"
#endif

static _Noreturn void fail(const char *cause) {
    (void)fprintf(stderr, "%s\n", cause);
    exit(2);
}

static void end_line(void) {
    if (puts("}") == EOF || fflush(stdout) == EOF) {
        fail("the output is closed");
    }
}

/* This thread's own time, which other programs on the machine do not add to. */
static uint64_t nanoseconds(void) {
    struct timespec now;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) != 0) {
        fail("this machine has no clock for the time of a thread");
    }
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static void report(uint64_t done, uint64_t total) {
    (void)printf("{\"done\": %" PRIu64 ", \"total\": %" PRIu64, done, total);
    end_line();
}

static uint32_t number_up_to(uint32_t most, const char *text) {
    uint32_t value;
    if (!hbs_take_number(&text, &value) || *text != '\0' || value > most) {
        fail("an argument is not a number in its range");
    }
    return value;
}

static hbs_bench read_bench(char **arguments) {
    hbs_bench bench;
    hbs_status status = hbs_bench_select(&bench, arguments[0]);
    if (status != HBS_OK) {
        fail(hbs_status_text(status));
    }
    bench.operation = number_up_to(HBS_OP_HASH, arguments[1]);
    bench.runs = number_up_to(UINT32_MAX, arguments[2]);
    bench.traversal = (hbs_traversal)number_up_to(HBS_TRAVERSAL_CACHE, arguments[3]);
    bench.kernels = (hbs_kernel_choice)number_up_to(HBS_KERNELS_PORTABLE, arguments[4]);
    if (hbs_bench_searches(&bench)) {
        bench.tries = calloc(bench.runs, 4);
        if (bench.tries == NULL || fread(bench.tries, 4, bench.runs, stdin) != bench.runs) {
            fail("the input lacks the tries");
        }
    }
    return bench;
}

static void run_pass(const hbs_bench *bench, hbs_pass pass) {
    hbs_host_meter meter = {.nanoseconds = nanoseconds, .report = report};
    const hbs_meter hooks = hbs_host_meter_hooks(&meter);
    hbs_bench_result result;
    size_t size = hbs_bench_bytes(bench, pass);
    void *memory = malloc(size);
    if (memory == NULL) {
        (void)fprintf(stderr, "this needs %zu bytes of RAM: ", size);
        fail("the machine refused them");
    }
    hbs_status status = hbs_bench_run(&result, bench, pass, &hooks, memory, size);
    free(memory);
    if (status != HBS_OK) {
        fail(hbs_status_text(status));
    }
    (void)printf("{\"min\": %" PRIu64 ", \"sum\": %" PRIu64 ", \"max\": %" PRIu64
                 ", \"stackBytes\": %zu, \"workBytes\": %zu, \"digest\": \"",
                 result.min, result.total, result.max, meter.stack_bytes, result.work_bytes);
    for (size_t i = 0; i < sizeof result.digest; i++) {
        (void)printf("%02x", result.digest[i]);
    }
    (void)putchar('"');
    end_line();
}

int main(int count, char **arguments) {
    if (count != 6) {
        fail("usage: bench-native ALGORITHM OPERATION RUNS TRAVERSAL KERNELS");
    }
    hbs_bench bench = read_bench(arguments + 1);
    (void)printf(
        "{\"kernels\": \"%s\", \"compiler\": \"%s\", \"flags\": \"%s\", \"commit\": \"%s\"",
        hbs_bench_kernels_name(&bench), NATIVE_COMPILER, NATIVE_FLAGS, BUILD_COMMIT);
    end_line();
    for (int pass = getchar(); pass == HBS_PASS_TIMED || pass == HBS_PASS_NULL_HASH;
         pass = getchar()) {
        run_pass(&bench, (hbs_pass)pass);
    }
    free(bench.tries);
    return 0;
}
