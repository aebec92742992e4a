/* Each table is a section of its own, so the linker drops those that a program does not name. */
#include "api/descriptors/portable.h"
#include "arch/lists.h"
#include "hash/gimli.h"
#include "hash/keccak1600.h"
#include "hash/keccak800.h"
#include "hash/sha256.h"
#include "schemes/lms/sign.h"
#include "schemes/lms/tweak.h"
#include "schemes/lms/verify.h"

#define OVER(hash_id, hash_table)                                                                  \
    {.id = (hash_id),                                                                              \
     .batch = 1,                                                                                   \
     .hash = &(hash_table),                                                                        \
     .chains = hbs_lms_chains,                                                                     \
     .nodes = hbs_lms_nodes}
#define SIGNING(base) {&(base), 1, hbs_lms_secrets, hbs_lms_leaves}

const hbs_kernels hbs_lms_sha256_portable = OVER(HBS_SHA256, hbs_sha256);
static const hbs_kernels others[] = {
    OVER(HBS_SHAKE256, hbs_shake256),
    OVER(HBS_GIMLI, hbs_gimli),
    OVER(HBS_KECCAK800, hbs_keccak800),
    OVER(HBS_KECCAK800R12, hbs_keccak800r12),
};

const hbs_sign_kernels hbs_lms_sha256_portable_sign = SIGNING(hbs_lms_sha256_portable);
static const hbs_sign_kernels others_sign[] = {SIGNING(others[0]), SIGNING(others[1]),
                                               SIGNING(others[2]), SIGNING(others[3])};

#define TUNED(X) HBS_LMS_SHA256_KERNELS(X) HBS_LMS_KERNELS(X)
#define REST(rest) (rest), (rest) + 1, (rest) + 2, (rest) + 3, NULL

static const hbs_kernels *const sha256_only[] = {HBS_LMS_SHA256_KERNELS(HBS_FOR_VERIFYING) NULL};
static const hbs_kernels *const tuned[] = {TUNED(HBS_FOR_VERIFYING) REST(others)};
static const hbs_kernels *const portable[] = {&hbs_lms_sha256_portable, REST(others)};
static const hbs_sign_kernels *const tuned_sign[] = {TUNED(HBS_FOR_SIGNING) REST(others_sign)};
static const hbs_sign_kernels *const portable_sign[] = {&hbs_lms_sha256_portable_sign,
                                                        REST(others_sign)};

const hbs_verifier hbs_lms_sha256_verifier = {&hbs_lms_verify_scheme, sha256_only};
const hbs_verifier hbs_lms_verifier = {&hbs_lms_verify_scheme, tuned};
const hbs_verifier hbs_lms_portable_verifier = {&hbs_lms_verify_scheme, portable};
const hbs_signing hbs_lms_signing = {&hbs_lms_sign_scheme, tuned_sign};
const hbs_signing hbs_lms_portable_signing = {&hbs_lms_sign_scheme, portable_sign};
