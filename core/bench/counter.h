/* A copy of the portable descriptors that counts hashes and chain steps. */
#ifndef HBS_BENCH_COUNTER_H
#define HBS_BENCH_COUNTER_H

#include "bench/wrapper.h"

/* As hbs_work, but counted. */
typedef struct {
    uint64_t hashes, compressions, chain_steps;
} hbs_tally;

typedef struct {
    hbs_wrapper wrapper; /* first, so that its kernels can find the tally */
    hbs_tally tally;
} hbs_counter;

/* For the set's family. The counter points into itself, so it must stay in place. */
void hbs_counter_init(hbs_counter *counter, const hbs_params *params);

#endif
