/* The descriptors of XMSS and XMSS^MT. */
#include "api/descriptors/define.h"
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

#define KERNELS(name, kernel_id, tree_hash, ...)                                                   \
    const hbs_kernels name = {.id = (kernel_id),                                                   \
                              .batch = 1,                                                          \
                              .ltree_nodes = HBS_LTREE_NODES,                                      \
                              .hash = &(tree_hash),                                                \
                              .helpers = {__VA_ARGS__},                                            \
                              .chains = hbs_xmss_chains,                                           \
                              .nodes = hbs_xmss_nodes};                                            \
    const hbs_sign_kernels name##_sign = {&(name), 1, hbs_xmss_secrets, hbs_xmss_leaves}

KERNELS(hbs_xmss_sha256_generic, HBS_SHA256, hbs_sha256_tuned, &hbs_sha256_tuned);
KERNELS(hbs_xmss_sha256_portable, HBS_SHA256, hbs_sha256, &hbs_sha256);
KERNELS(hbs_xmss_sha512_portable, HBS_SHA512, hbs_sha512, &hbs_sha512);
KERNELS(hbs_xmss_shake128_portable, HBS_SHAKE128, hbs_shake128, &hbs_shake128);
KERNELS(hbs_xmss_shake256_portable, HBS_SHAKE256, hbs_shake256, &hbs_shake256);
KERNELS(hbs_xmss_gimli_portable, HBS_GIMLI, hbs_gimli, &hbs_gimli);
KERNELS(hbs_xmss_keccak800_portable, HBS_KECCAK800, hbs_keccak800, &hbs_keccak800);
KERNELS(hbs_xmss_keccak800r12_portable, HBS_KECCAK800R12, hbs_keccak800r12, &hbs_keccak800r12);
KERNELS(hbs_xmss_keccak800_rate64_portable, HBS_KECCAK800 | HBS_XMSS_RATE_64, hbs_keccak800_rate64,
        &hbs_keccak800_rate64);
KERNELS(hbs_xmss_keccak800r12_rate64_portable, HBS_KECCAK800R12 | HBS_XMSS_RATE_64,
        hbs_keccak800r12_rate64, &hbs_keccak800r12_rate64);
KERNELS(hbs_xmss_chacha_portable, HBS_CHACHA, hbs_chacha_sponge, &hbs_blake256, &hbs_chacha_block);

/* clang-format off */
#define BEYOND_SHA256(X) \
    X(hbs_xmss_sha512_portable) X(hbs_xmss_shake128_portable) \
    X(hbs_xmss_shake256_portable) X(hbs_xmss_gimli_portable) \
    X(hbs_xmss_keccak800_portable) X(hbs_xmss_keccak800r12_portable) \
    X(hbs_xmss_keccak800_rate64_portable) X(hbs_xmss_keccak800r12_rate64_portable) \
    X(hbs_xmss_chacha_portable)
/* clang-format on */
#define TUNED(X) HBS_XMSS_SHA256_KERNELS(X) HBS_XMSS_KERNELS(X) BEYOND_SHA256(X)
#define PORTABLE(X) X(hbs_xmss_sha256_portable) BEYOND_SHA256(X)

HBS_DEFINE_VERIFIER(hbs_xmss_verifier, hbs_xmss_verify_scheme, TUNED);
HBS_DEFINE_VERIFIER(hbs_xmss_portable_verifier, hbs_xmss_verify_scheme, PORTABLE);
HBS_DEFINE_VERIFIER(hbs_xmss_sha256_verifier, hbs_xmss_verify_scheme, HBS_XMSS_SHA256_KERNELS);

HBS_DEFINE_SIGNING(hbs_xmss_signing, hbs_xmss_sign_scheme, TUNED);
HBS_DEFINE_SIGNING(hbs_xmss_portable_signing, hbs_xmss_sign_scheme, PORTABLE);
HBS_DEFINE_SIGNING(hbs_xmss_sha256_signing, hbs_xmss_sign_scheme, HBS_XMSS_SHA256_KERNELS);
HBS_DEFINE_SIGNING(hbs_xmss_sha512_signing, hbs_xmss_sign_scheme, HBS_XMSS_SHA512_KERNELS);
HBS_DEFINE_SIGNING(hbs_xmss_shake128_signing, hbs_xmss_sign_scheme, HBS_XMSS_SHAKE128_KERNELS);
HBS_DEFINE_SIGNING(hbs_xmss_shake256_signing, hbs_xmss_sign_scheme, HBS_XMSS_SHAKE256_KERNELS);
