#include "selected.h"

#include "api/params.h"

hbs_params selected;

/* Replaces the name by its canonical form. */
EXPORT("select") hbs_status select_set(void) {
    hbs_status status = hbs_params_from_name(&selected, name);
    if (status == HBS_OK) {
        hbs_params_name(name, &selected);
    }
    return status;
}

EXPORT("publicKeyBytes") size_t public_key_bytes(void) {
    return hbs_public_key_bytes(&selected);
}

EXPORT("signatureBytes") size_t signature_bytes(void) {
    return hbs_signature_bytes(&selected);
}

EXPORT("seedBytes") size_t seed_bytes(void) {
    return hbs_seed_bytes(&selected);
}

EXPORT("isStateful") bool is_stateful(void) {
    return hbs_is_stateful(&selected);
}

EXPORT("totalHeight") unsigned total_height(void) {
    return hbs_total_height(&selected);
}

/* The number of leaves in all the trees that one signature passes through. */
EXPORT("signingLeaves") double signing_leaves(void) {
    return (double)hbs_shape_of(&selected).signing_leaves;
}

EXPORT("isResearch") bool is_research(void) {
    return hbs_is_research(&selected);
}

EXPORT("randomBytes") size_t random_bytes(void) {
    return hbs_shape_of(&selected).random_bytes;
}
