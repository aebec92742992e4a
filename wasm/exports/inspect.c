/* Selects a set from a key or a signature. Nothing here verifies. */
#include "selected.h"

static hbs_index signature_index;

static bool read_signature(void *context, size_t offset, uint8_t *out, size_t size) {
    (void)context;
    host_read_signature(offset, out, size);
    return true;
}

static hbs_source host_signature(size_t size) {
    return (hbs_source){.size = size, .read = read_signature};
}

/* Of the signature that was last inspected. */
EXPORT("signatureIndex") const hbs_index *inspected_index(void) {
    return &signature_index;
}

EXPORT("inspect") hbs_status inspect(bool named, size_t key_bytes, size_t signature_bytes) {
    hbs_source signature = host_signature(signature_bytes);
    hbs_status status = hbs_params_for_key(&selected, named ? name : NULL, window, key_bytes);
    if (status == HBS_OK) {
        status = hbs_inspect(&selected, &signature_index, window, key_bytes, &signature);
    }
    return status;
}

/* These two select the next set that fits, and return the cursor to go on from, or 0. */

EXPORT("nextSignatureSet") unsigned next_signature_set(unsigned cursor, size_t signature_bytes) {
    hbs_source signature = host_signature(signature_bytes);
    return hbs_next_signature_set(&selected, &signature_index, &cursor, &signature) ? cursor : 0;
}

EXPORT("nextKeySet") unsigned next_key_set(unsigned cursor, size_t key_bytes) {
    return hbs_next_key_set(&selected, &cursor, window, key_bytes) ? cursor : 0;
}
