/* The benchmark workloads. Every target runs these on the same inputs, which follow from fixed
 * public labels, so one target's digest of its outputs checks another's. */
#ifndef HBS_BENCH_BENCH_H
#define HBS_BENCH_BENCH_H

#include "bench/counter.h"
#include "bench/primitive.h"
#include "hbs_cost.h"

#define HBS_BENCH_MESSAGE_BYTES 32

/* The operations of a primitive follow those of hbs_operation. */
enum {
    HBS_OP_COMPRESS = HBS_OP_VERIFY + 1, /* absorbs HBS_BENCH_BLOCKS whole blocks */
    HBS_OP_HASH                          /* hashes HBS_BENCH_HASH_BYTES, from start to output */
};

#define HBS_BENCH_BLOCKS 256
#define HBS_BENCH_HASH_BYTES 16384

/* Measures in the target's unit: cycles or nanoseconds. */
typedef struct {
    void (*start)(void *context);
    uint64_t (*stop)(void *context); /* the count since start */
    /* These may be called between start and stop, and must exclude their own time. Returning false
     * cancels. `poll` is optional: it is called during a long step of `progress`. */
    bool (*progress)(void *context, uint64_t done, uint64_t total);
    bool (*poll)(void *context);
    void *context;
} hbs_meter;

typedef struct {
    const hbs_primitive *primitive; /* or NULL, for `params` */
    hbs_params params;
    unsigned operation;
    hbs_traversal traversal; /* for load and sign */
    hbs_kernel_choice kernels;
    uint32_t runs;
    /* Optional, for verifying a stateless set: one big-endian u32 per run. The search for a message
     * starts at that number, and stores the number at which it succeeded. */
    uint8_t *tries;
} hbs_bench;

typedef enum {
    HBS_PASS_TIMED,
    HBS_PASS_NULL_HASH, /* timed without hashing (null_hash.h); no useful digest */
    HBS_PASS_COUNTED    /* on the portable kernels, and fills the tally */
} hbs_pass;

typedef struct {
    uint64_t min, max, total;
    hbs_tally tally;    /* of all runs, from start to stop */
    size_t work_bytes;  /* the workspace of the operation itself */
    uint8_t digest[32]; /* SHA-256 of all keys, signatures and hash values made */
} hbs_bench_result;

/* NULL past the last one. */
const char *hbs_operation_name(unsigned operation);
const char *hbs_traversal_name(unsigned traversal);

/* Clears `bench`, and sets its primitive or its parameters from a name. */
hbs_status hbs_bench_select(hbs_bench *bench, const char *name);
void hbs_bench_name(char name[HBS_NAME_BYTES], const hbs_bench *bench);
const char *hbs_bench_kernels_name(const hbs_bench *bench);

/* Whether the operation suits the subject, which is a hash or a parameter set. */
bool hbs_bench_has_operation(const hbs_bench *bench);
bool hbs_bench_searches(const hbs_bench *bench);
uint32_t hbs_default_runs(const hbs_bench *bench);

/* The memory for a pass: workspaces and a signature. SIZE_MAX if none would do. */
size_t hbs_bench_bytes(const hbs_bench *bench, hbs_pass pass);

hbs_status hbs_bench_run(hbs_bench_result *result, const hbs_bench *bench, hbs_pass pass,
                         const hbs_meter *meter, void *memory, size_t size);

#endif
