#include "api/descriptors/portable.h"
#include "arch/lists.h"
#include "arch/sha256.h"
#include "hash/blake.h"
#include "hash/chacha.h"
#include "hash/gimli.h"
#include "hash/keccak1600.h"
#include "hash/keccak800.h"
#include "hash/sha512.h"
#include "merkle/ltree.h"
#include "schemes/xmss/sign.h"
#include "schemes/xmss/tweak.h"
#include "schemes/xmss/verify.h"

#define WITH(kernel_id, tree_hash, ...)                                                            \
    {.id = (kernel_id),                                                                            \
     .batch = 1,                                                                                   \
     .ltree_nodes = HBS_LTREE_NODES,                                                               \
     .hash = &(tree_hash),                                                                         \
     .helpers = {__VA_ARGS__},                                                                     \
     .chains = hbs_xmss_chains,                                                                    \
     .nodes = hbs_xmss_nodes}
#define OVER(kernel_id, hash) WITH(kernel_id, hash, &(hash))
#define SIGNING(base) {&(base), 1, hbs_xmss_secrets, hbs_xmss_leaves}

const hbs_kernels hbs_xmss_sha256_generic = OVER(HBS_SHA256, hbs_sha256_tuned);
static const hbs_kernels sha256 = OVER(HBS_SHA256, hbs_sha256);
static const hbs_kernels others[] = {
    OVER(HBS_SHA512, hbs_sha512),
    OVER(HBS_SHAKE128, hbs_shake128),
    OVER(HBS_SHAKE256, hbs_shake256),
    OVER(HBS_GIMLI, hbs_gimli),
    OVER(HBS_KECCAK800, hbs_keccak800),
    OVER(HBS_KECCAK800R12, hbs_keccak800r12),
    OVER(HBS_KECCAK800 | HBS_XMSS_RATE_64, hbs_keccak800_rate64),
    OVER(HBS_KECCAK800R12 | HBS_XMSS_RATE_64, hbs_keccak800r12_rate64),
    WITH(HBS_CHACHA, hbs_chacha_sponge, &hbs_blake256, &hbs_chacha_block),
};

const hbs_sign_kernels hbs_xmss_sha256_generic_sign = SIGNING(hbs_xmss_sha256_generic);
static const hbs_sign_kernels sha256_sign = SIGNING(sha256);
static const hbs_sign_kernels others_sign[] = {
    SIGNING(others[0]), SIGNING(others[1]), SIGNING(others[2]),
    SIGNING(others[3]), SIGNING(others[4]), SIGNING(others[5]),
    SIGNING(others[6]), SIGNING(others[7]), SIGNING(others[8]),
};

#define TUNED(X) HBS_XMSS_SHA256_KERNELS(X) HBS_XMSS_KERNELS(X)
#define REST(rest)                                                                                 \
    (rest), (rest) + 1, (rest) + 2, (rest) + 3, (rest) + 4, (rest) + 5, (rest) + 6, (rest) + 7,    \
        (rest) + 8, NULL

static const hbs_kernels *const sha256_only[] = {HBS_XMSS_SHA256_KERNELS(HBS_FOR_VERIFYING) NULL};
static const hbs_kernels *const tuned[] = {TUNED(HBS_FOR_VERIFYING) REST(others)};
static const hbs_kernels *const portable[] = {&sha256, REST(others)};
static const hbs_sign_kernels *const tuned_sign[] = {TUNED(HBS_FOR_SIGNING) REST(others_sign)};
static const hbs_sign_kernels *const portable_sign[] = {&sha256_sign, REST(others_sign)};

const hbs_verifier hbs_xmss_sha256_verifier = {&hbs_xmss_verify_scheme, sha256_only};
const hbs_verifier hbs_xmss_verifier = {&hbs_xmss_verify_scheme, tuned};
const hbs_verifier hbs_xmss_portable_verifier = {&hbs_xmss_verify_scheme, portable};
const hbs_signing hbs_xmss_signing = {&hbs_xmss_sign_scheme, tuned_sign};
const hbs_signing hbs_xmss_portable_signing = {&hbs_xmss_sign_scheme, portable_sign};
