/* The descriptors of SLH-DSA and SPHINCS+. */
#include "api/descriptors/define.h"
#include "arch/sha256.h"
#include "hash/keccak1600.h"
#include "hash/sha512.h"
#include "schemes/slh/sign.h"
#include "schemes/slh/tweak.h"
#include "schemes/slh/verify.h"

/* A FORS leaf is only two hashes, so progress is reported after several. */
#define LEAVES_PER_CALL 8

#define KERNELS(name, kernel_id, small, big)                                                       \
    const hbs_kernels name = {.id = (kernel_id),                                                   \
                              .batch = 1,                                                          \
                              .hash = &(small),                                                    \
                              .helpers = {&(big)},                                                 \
                              .chains = hbs_slh_chains,                                            \
                              .nodes = hbs_slh_nodes};                                             \
    const hbs_sign_kernels name##_sign = {&(name), LEAVES_PER_CALL, hbs_slh_secrets, hbs_slh_leaves}

KERNELS(hbs_slh_sha256_generic, HBS_SHA256, hbs_sha256_tuned, hbs_sha256_tuned);
KERNELS(hbs_slh_sha512_generic, HBS_SHA512, hbs_sha256_tuned, hbs_sha512);
KERNELS(hbs_slh_sha256_portable, HBS_SHA256, hbs_sha256, hbs_sha256);
KERNELS(hbs_slh_sha512_portable, HBS_SHA512, hbs_sha256, hbs_sha512);
KERNELS(hbs_slh_shake256_portable, HBS_SHAKE256, hbs_shake256, hbs_shake256);

#define TUNED(X)                                                                                   \
    HBS_SLH_SHA256_KERNELS(X)                                                                      \
    HBS_SLH_KERNELS(X) X(hbs_slh_sha512_generic) X(hbs_slh_shake256_portable)
#define PORTABLE(X)                                                                                \
    X(hbs_slh_sha256_portable) X(hbs_slh_sha512_portable) X(hbs_slh_shake256_portable)

HBS_DEFINE_VERIFIER(hbs_slh_verifier, hbs_slh_verify_scheme, TUNED);
HBS_DEFINE_VERIFIER(hbs_slh_portable_verifier, hbs_slh_verify_scheme, PORTABLE);
HBS_DEFINE_VERIFIER(hbs_slh_sha256_verifier, hbs_slh_verify_scheme, HBS_SLH_SHA256_KERNELS);

HBS_DEFINE_SIGNING(hbs_slh_signing, hbs_slh_sign_scheme, TUNED);
HBS_DEFINE_SIGNING(hbs_slh_portable_signing, hbs_slh_sign_scheme, PORTABLE);
HBS_DEFINE_SIGNING(hbs_slh_sha256_signing, hbs_slh_sign_scheme, HBS_SLH_SHA256_KERNELS);
HBS_DEFINE_SIGNING(hbs_slh_sha512_signing, hbs_slh_sign_scheme, HBS_SLH_SHA512_KERNELS);
HBS_DEFINE_SIGNING(hbs_slh_shake256_signing, hbs_slh_sign_scheme, HBS_SLH_SHAKE256_KERNELS);
