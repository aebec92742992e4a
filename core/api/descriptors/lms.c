/* The descriptors of LMS and HSS. */
#include "api/descriptors/define.h"
#include "hash/gimli.h"
#include "hash/keccak1600.h"
#include "hash/keccak800.h"
#include "hash/sha256.h"
#include "schemes/lms/sign.h"
#include "schemes/lms/tweak.h"
#include "schemes/lms/verify.h"

#define KERNELS(name, kernel_id, hash_table)                                                       \
    const hbs_kernels name = {.id = (kernel_id),                                                   \
                              .batch = 1,                                                          \
                              .hash = &(hash_table),                                               \
                              .chains = hbs_lms_chains,                                            \
                              .nodes = hbs_lms_nodes};                                             \
    const hbs_sign_kernels name##_sign = {&(name), 1, hbs_lms_secrets, hbs_lms_leaves}

KERNELS(hbs_lms_sha256_portable, HBS_SHA256, hbs_sha256);
KERNELS(hbs_lms_shake256_portable, HBS_SHAKE256, hbs_shake256);
KERNELS(hbs_lms_gimli_portable, HBS_GIMLI, hbs_gimli);
KERNELS(hbs_lms_keccak800_portable, HBS_KECCAK800, hbs_keccak800);
KERNELS(hbs_lms_keccak800r12_portable, HBS_KECCAK800R12, hbs_keccak800r12);

/* clang-format off */
#define BEYOND_SHA256(X) \
    X(hbs_lms_shake256_portable) X(hbs_lms_gimli_portable) \
    X(hbs_lms_keccak800_portable) X(hbs_lms_keccak800r12_portable)
/* clang-format on */
#define TUNED(X) HBS_LMS_SHA256_KERNELS(X) HBS_LMS_KERNELS(X) BEYOND_SHA256(X)
#define PORTABLE(X) X(hbs_lms_sha256_portable) BEYOND_SHA256(X)

HBS_DEFINE_VERIFIER(hbs_lms_verifier, hbs_lms_verify_scheme, TUNED);
HBS_DEFINE_VERIFIER(hbs_lms_portable_verifier, hbs_lms_verify_scheme, PORTABLE);
HBS_DEFINE_VERIFIER(hbs_lms_sha256_verifier, hbs_lms_verify_scheme, HBS_LMS_SHA256_KERNELS);

HBS_DEFINE_SIGNING(hbs_lms_signing, hbs_lms_sign_scheme, TUNED);
HBS_DEFINE_SIGNING(hbs_lms_portable_signing, hbs_lms_sign_scheme, PORTABLE);
HBS_DEFINE_SIGNING(hbs_lms_sha256_signing, hbs_lms_sign_scheme, HBS_LMS_SHA256_KERNELS);
HBS_DEFINE_SIGNING(hbs_lms_shake256_signing, hbs_lms_sign_scheme, HBS_LMS_SHAKE256_KERNELS);
