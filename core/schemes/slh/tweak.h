/* How SLH-DSA hashes within its trees (FIPS 205, sections 4.2, 11.1 and 11.2). These kernels are
 * the portable code. */
#ifndef HBS_SCHEMES_SLH_TWEAK_H
#define HBS_SCHEMES_SLH_TWEAK_H

#include "schemes/slh/params.h"
#include "util/arena.h"

/* The kernels' one helper: the hash of H, T and the message. F and PRF use the main one. */
#define HBS_SLH_BIG_HASH 0

/* The types of address. A tree's `kind` is that of its nodes. */
enum {
    HBS_SLH_WOTS_HASH,
    HBS_SLH_WOTS_PK,
    HBS_SLH_TREE,
    HBS_SLH_FORS_TREE,
    HBS_SLH_FORS_ROOTS,
    HBS_SLH_WOTS_PRF,
    HBS_SLH_FORS_PRF
};

/* A tree's `key`. Each state has taken in PK.seed, which for SHA-2 is padded to a whole block. */
typedef struct {
    hbs_slh_params params;
    bool fips; /* false for SPHINCS+ 3.1 */
    void *seeded, *seeded_big;
    uint8_t *public_key; /* PK.seed || PK.root */
    uint8_t *digest;
} hbs_slh_key;

static inline const hbs_slh_key *hbs_slh_key_of(const hbs_tree *tree) {
    return tree->key;
}

static inline const hbs_hash *hbs_slh_big(const hbs_tree *tree) {
    return tree->kernels->helpers[HBS_SLH_BIG_HASH];
}

static inline size_t hbs_slh_address_bytes(const hbs_slh_params *params) {
    return params->hash == HBS_SHA256 ? 22 : 32;
}

/* Allocates `key` from the arena, and sets `tree` to the first tree of the bottom layer. The caller
 * sets its scratch. */
void hbs_slh_place(hbs_tree *tree, hbs_slh_key *key, hbs_arena *arena, const hbs_kernels *kernels,
                   const hbs_params *params);

/* Fills in the states, once the key has its PK.seed. */
void hbs_slh_prepare(const hbs_tree *tree);

/* The k FORS trees under a leaf, as one tree of which only height-a subtrees are used. */
hbs_tree hbs_slh_fors(const hbs_tree *tree, uint32_t leaf);

/* Starts T in the outer state: over chain ends (HBS_SLH_WOTS_PK) or FORS roots. */
void hbs_slh_begin_list(const hbs_tree *tree, unsigned type, uint32_t leaf);

void hbs_slh_fors_secret(const hbs_tree *fors, uint8_t *out, uint32_t index);
/* Replaces a FORS secret by its leaf. */
void hbs_slh_fors_leaf(const hbs_tree *fors, uint8_t *node, uint32_t index);

void hbs_slh_chains(const hbs_tree *tree, const hbs_chains *chains);
void hbs_slh_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                   unsigned count, const uint8_t *children);
void hbs_slh_secrets(const hbs_tree *tree, const hbs_chains *chains);
/* For a FORS tree it leaves the outer state alone. */
void hbs_slh_leaves(const hbs_tree *tree, uint8_t *out, uint32_t first, unsigned count);

#endif
