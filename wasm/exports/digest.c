/* The pre-hashes on their own, for signatures whose message is a digest. */
#include "host.h"

#include "schemes/slh/message.h"

static const hbs_prehash *chosen;
static _Alignas(HBS_WORK_ALIGN) uint8_t state[HBS_PREHASH_WORK_BYTES];

EXPORT("digestInit") hbs_status digest_init(void) {
    hbs_status status = hbs_prehash_from_name(&chosen, name);
    if (status == HBS_OK) {
        chosen->hash->init(chosen->hash, state);
    }
    return status;
}

EXPORT("digestUpdate") void digest_update(size_t size) {
    chosen->hash->update(state, window, size);
}

/* Leaves the digest in the window, and returns its length. */
EXPORT("digestFinal") size_t digest_final(void) {
    chosen->hash->final(state, window, chosen->digest_bytes);
    return chosen->digest_bytes;
}
