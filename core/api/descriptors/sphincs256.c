/* The descriptors of SPHINCS-256. */
#include "api/descriptors/define.h"
#include "hash/blake.h"
#include "hash/chacha.h"
#include "schemes/sphincs256/sign.h"
#include "schemes/sphincs256/tweak.h"
#include "schemes/sphincs256/verify.h"

/* A block of the stream holds the secrets of two chains. */
#define BATCH 2
/* A HORST leaf is little more than one hash, so progress is reported after several. */
#define LEAVES_PER_CALL 8

static const hbs_kernels hbs_s256_portable = {
    .id = HBS_CHACHA,
    .batch = BATCH,
    .ltree_nodes = HBS_LTREE_NODES,
    .hash = &hbs_chacha_sponge,
    .helpers = {&hbs_blake512, &hbs_blake256, &hbs_chacha_block},
    .chains = hbs_s256_chains,
    .nodes = hbs_s256_nodes,
};
static const hbs_sign_kernels hbs_s256_portable_sign = {&hbs_s256_portable, LEAVES_PER_CALL,
                                                        hbs_s256_secrets, hbs_s256_leaves};

#define TUNED(X) HBS_S256_KERNELS(X) X(hbs_s256_portable)
#define PORTABLE(X) X(hbs_s256_portable)

HBS_DEFINE_VERIFIER(hbs_sphincs256_verifier, hbs_sphincs256_verify_scheme, TUNED);
HBS_DEFINE_VERIFIER(hbs_sphincs256_portable_verifier, hbs_sphincs256_verify_scheme, PORTABLE);

HBS_DEFINE_SIGNING(hbs_sphincs256_signing, hbs_sphincs256_sign_scheme, TUNED);
HBS_DEFINE_SIGNING(hbs_sphincs256_portable_signing, hbs_sphincs256_sign_scheme, PORTABLE);
