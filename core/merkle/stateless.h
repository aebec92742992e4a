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

/* Notes the top leaf above the bottom tree `number` and its `leaf`. */
void hbs_stateless_set_top_leaf(hbs_stateless *key, uint64_t number, uint32_t leaf);

/* Writes each layer's one-time signature and path, from the bottom one, which signs `node`. Fails
 * the writer unless they lead to the public root. */
void hbs_stateless_sign(hbs_stateless *key, uint64_t number, uint32_t leaf, uint8_t *node,
                        hbs_writer *writer);

#endif
