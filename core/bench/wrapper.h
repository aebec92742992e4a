/* A copy of a family's descriptors, in which a benchmark can replace kernels and hashes. */
#ifndef HBS_BENCH_WRAPPER_H
#define HBS_BENCH_WRAPPER_H

#include "hbs_catalog.h"
#include "schemes/signing.h"

/* The most kernel ids in any family. For each id, only the kernels in use are wrapped. */
#define HBS_WRAPPED_KERNELS 10

typedef struct hbs_wrapper hbs_wrapper;

typedef struct {
    hbs_hash hash;
    const hbs_hash *inner;
    hbs_wrapper *wrapper;
} hbs_wrapped_hash;

typedef struct {
    hbs_kernels kernels;
    hbs_sign_kernels sign_kernels;
    const hbs_kernels *inner;
    hbs_wrapper *wrapper;
    hbs_wrapped_hash hashes[1 + HBS_HELPER_HASHES];
} hbs_wrapped_kernels;

struct hbs_wrapper {
    int steps_to_poll;
    bool cancelled;
    /* Optional. It is called every few hundred chain steps, since one leaf or one verification can
     * take a small chip many seconds. Once it returns false, chains no longer advance. */
    bool (*poll)(void *context);
    void *context;
    hbs_verifier verifier;
    hbs_signing signing;
    size_t count;
    hbs_wrapped_kernels wrapped[HBS_WRAPPED_KERNELS];
    const hbs_kernels *kernels[HBS_WRAPPED_KERNELS + 1];
    const hbs_sign_kernels *sign_kernels[HBS_WRAPPED_KERNELS + 1];
};

/* The wrapper points into itself, so it must stay in place. */
void hbs_wrapper_init(hbs_wrapper *wrapper, const hbs_params *params, hbs_kernel_choice choice);

/* Gives every hash these methods, and room for `extra_state` more bytes. */
void hbs_wrapper_replace_hashes(hbs_wrapper *wrapper, const hbs_hash *methods, size_t extra_state);

/* Polls if it is time, and runs the inner kernel. */
void hbs_wrapper_chains(const hbs_tree *tree, const hbs_chains *chains);

#endif
