#include "api/descriptors/portable.h"
#include "arch/lists.h"
#include "hash/blake.h"
#include "hash/chacha.h"
#include "schemes/sphincs256/sign.h"
#include "schemes/sphincs256/tweak.h"
#include "schemes/sphincs256/verify.h"

/* A block of the stream holds the secrets of two chains. */
#define BATCH 2
/* A HORST leaf is little more than one hash, so several go between reports of progress. */
#define LANES 8

static const hbs_kernels portable = {
    .id = HBS_CHACHA,
    .batch = BATCH,
    .ltree_nodes = HBS_LTREE_NODES,
    .hash = &hbs_chacha_sponge,
    .helpers = {&hbs_blake512, &hbs_blake256, &hbs_chacha_block},
    .chains = hbs_s256_chains,
    .nodes = hbs_s256_nodes,
};
static const hbs_sign_kernels portable_sign = {&portable, LANES, hbs_s256_secrets, hbs_s256_leaves};

static const hbs_kernels *const kernels[] = {HBS_S256_KERNELS(HBS_FOR_VERIFYING)(&portable), NULL};
static const hbs_sign_kernels *const sign_kernels[] = {
    HBS_S256_KERNELS(HBS_FOR_SIGNING)(&portable_sign), NULL};
static const hbs_kernels *const portable_only[] = {&portable, NULL};
static const hbs_sign_kernels *const portable_only_sign[] = {&portable_sign, NULL};

const hbs_verifier hbs_sphincs256_verifier = {&hbs_sphincs256_verify_scheme, kernels};
const hbs_verifier hbs_sphincs256_portable_verifier = {&hbs_sphincs256_verify_scheme,
                                                       portable_only};
const hbs_signing hbs_sphincs256_signing = {&hbs_sphincs256_sign_scheme, sign_kernels};
const hbs_signing hbs_sphincs256_portable_signing = {&hbs_sphincs256_sign_scheme,
                                                     portable_only_sign};
