/* The hypertree of a stateless signer. It keeps no tree between signatures, only the root. */
#ifndef HBS_MERKLE_STATELESS_H
#define HBS_MERKLE_STATELESS_H

#include "hbs_sign.h"
#include "merkle/treehash.h"

typedef struct {
    hbs_builder builder;
    hbs_tree top;
    uint8_t *root;   /* within the scheme's public key */
    bool root_given; /* with the secret key, and still to be checked */
    bool has_root;
    uint32_t top_leaf; /* the one that the latest signature went through */
} hbs_stateless;

/* An hbs_sign_scheme's `load`, for a workspace that starts with an hbs_stateless. */
hbs_status hbs_stateless_load(hbs_signer *signer, const hbs_index *index);

/* Records which top leaf is above `leaf` of the bottom tree `number`. */
void hbs_stateless_set_top_leaf(hbs_stateless *key, uint64_t number, uint32_t leaf);

/* Signs `node` with the bottom tree, and writes each layer's one-time signature and path. The
 * writer fails unless they lead to the public root. */
void hbs_stateless_sign(hbs_stateless *key, uint64_t number, uint32_t leaf, uint8_t *node,
                        hbs_writer *writer);

#endif
