#include "app/keys/digest.h"

#include "hash/hash.h"
#include "hash/sha256.h"

void digest_of(uint8_t *out, size_t out_bytes, const void *data, size_t size) {
    hbs_sha256_state state;
    hbs_sha256.init(&hbs_sha256, &state);
    hbs_sha256.update(&state, data, size);
    hbs_sha256.final(&state, out, out_bytes);
    hbs_wipe(&state, sizeof state);
}
