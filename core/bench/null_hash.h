/* The null-hash baseline: descriptors that do everything but hash. They measure a workload's time
 * outside hashing, without a timer in any inner loop.
 *
 * Every hash gives the same bytes, so every signature is valid. Use them only for timing. */
#ifndef HBS_BENCH_NULL_HASH_H
#define HBS_BENCH_NULL_HASH_H

#include "bench/wrapper.h"

void hbs_null_hash_init(hbs_wrapper *wrapper, const hbs_params *params, hbs_kernel_choice choice);

#endif
