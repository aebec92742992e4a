/* One pass over a benchmark's runs, as its workloads see it. */
#ifndef HBS_BENCH_SESSION_H
#define HBS_BENCH_SESSION_H

#include "bench/bench.h"
#include "hash/sha256.h"
#include "util/arena.h"

typedef struct {
    const hbs_bench *bench;
    hbs_pass pass;
    const hbs_meter *meter;
    hbs_bench_result *result;
    hbs_tally *tally; /* cleared at each start, and added up at each stop */
    uint32_t run;
    uint64_t done, total; /* in leaves or in runs, whichever says more about the time left */
    hbs_sha256_state digest;
} hbs_session;

/* These three are inline, so that the meter counts the stack from the workload's own frame. */

static inline void hbs_start_run(const hbs_session *session) {
    *session->tally = (hbs_tally){0};
    session->meter->start(session->meter->context);
}

static inline void hbs_stop_run(const hbs_session *session) {
    uint64_t count = session->meter->stop(session->meter->context);
    hbs_bench_result *result = session->result;
    result->min = count < result->min ? count : result->min;
    result->max = count > result->max ? count : result->max;
    result->total += count;
    result->tally.hashes += session->tally->hashes;
    result->tally.compressions += session->tally->compressions;
    result->tally.chain_steps += session->tally->chain_steps;
}

/* Returns false to cancel. */
static inline bool hbs_advance(hbs_session *session, uint32_t units) {
    session->done += units;
    return session->meter->progress(session->meter->context,
                                    session->done < session->total ? session->done : session->total,
                                    session->total);
}

size_t hbs_scheme_bench_bytes(const hbs_bench *bench, hbs_pass pass);
hbs_status hbs_scheme_bench_run(hbs_session *session, uint8_t *memory);

size_t hbs_primitive_bench_bytes(const hbs_bench *bench, hbs_pass pass);
hbs_status hbs_primitive_bench_run(hbs_session *session, uint8_t *memory);

#endif
