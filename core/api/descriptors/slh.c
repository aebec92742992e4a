#include "api/descriptors/portable.h"
#include "arch/lists.h"
#include "arch/sha256.h"
#include "hash/keccak1600.h"
#include "hash/sha512.h"
#include "schemes/slh/sign.h"
#include "schemes/slh/tweak.h"
#include "schemes/slh/verify.h"

/* A FORS leaf is two hashes, so several go between reports of progress. */
#define LANES 8

#define OVER(kernel_id, small, big)                                                                \
    {.id = (kernel_id),                                                                            \
     .batch = 1,                                                                                   \
     .hash = &(small),                                                                             \
     .helpers = {&(big)},                                                                          \
     .chains = hbs_slh_chains,                                                                     \
     .nodes = hbs_slh_nodes}
#define SIGNING(base) {&(base), LANES, hbs_slh_secrets, hbs_slh_leaves}

const hbs_kernels hbs_slh_sha256_generic = OVER(HBS_SHA256, hbs_sha256_tuned, hbs_sha256_tuned);
static const hbs_kernels sha512_tuned = OVER(HBS_SHA512, hbs_sha256_tuned, hbs_sha512);
static const hbs_kernels sha256 = OVER(HBS_SHA256, hbs_sha256, hbs_sha256);
static const hbs_kernels sha512 = OVER(HBS_SHA512, hbs_sha256, hbs_sha512);
static const hbs_kernels shake = OVER(HBS_SHAKE256, hbs_shake256, hbs_shake256);

const hbs_sign_kernels hbs_slh_sha256_generic_sign = SIGNING(hbs_slh_sha256_generic);
static const hbs_sign_kernels sha512_tuned_sign = SIGNING(sha512_tuned);
static const hbs_sign_kernels sha256_sign = SIGNING(sha256);
static const hbs_sign_kernels sha512_sign = SIGNING(sha512);
static const hbs_sign_kernels shake_sign = SIGNING(shake);

#define TUNED(X) HBS_SLH_SHA256_KERNELS(X) HBS_SLH_KERNELS(X)

static const hbs_kernels *const sha256_only[] = {HBS_SLH_SHA256_KERNELS(HBS_FOR_VERIFYING) NULL};
static const hbs_kernels *const tuned[] = {TUNED(HBS_FOR_VERIFYING)(&sha512_tuned), &shake, NULL};
static const hbs_kernels *const portable[] = {&sha256, &sha512, &shake, NULL};
static const hbs_sign_kernels *const tuned_sign[] = {TUNED(HBS_FOR_SIGNING)(&sha512_tuned_sign),
                                                     &shake_sign, NULL};
static const hbs_sign_kernels *const portable_sign[] = {&sha256_sign, &sha512_sign, &shake_sign,
                                                        NULL};

const hbs_verifier hbs_slh_sha256_verifier = {&hbs_slh_verify_scheme, sha256_only};
const hbs_verifier hbs_slh_verifier = {&hbs_slh_verify_scheme, tuned};
const hbs_verifier hbs_slh_portable_verifier = {&hbs_slh_verify_scheme, portable};
const hbs_signing hbs_slh_signing = {&hbs_slh_sign_scheme, tuned_sign};
const hbs_signing hbs_slh_portable_signing = {&hbs_slh_sign_scheme, portable_sign};
