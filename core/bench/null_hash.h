/* Descriptors that do everything but hash. A workload's time with them is the time that it spends
 * outside hashing, found without a timer in any inner loop.
 *
 * Every hash gives the same bytes, so every signature is valid: these are for timing alone. */
#ifndef HBS_BENCH_NULL_HASH_H
#define HBS_BENCH_NULL_HASH_H

#include "bench/wrapper.h"

void hbs_null_hash_init(hbs_wrapper *wrapper, const hbs_params *params, hbs_kernel_choice choice);

#endif
