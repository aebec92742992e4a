/* The RNG's raw bits may lack full entropy, so SHA-256 compresses them four to one. */
#include "app/keys/entropy.h"

#include "app/keys/digest.h"
#include "app/port.h"
#include "util/bytes.h"

bool entropy_fill(uint8_t *out, size_t size) {
    uint32_t raw[DIGEST_BYTES];
    size_t done = 0;
    for (; done < size && port_random(raw, HBS_COUNT(raw)); done += DIGEST_BYTES) {
        digest_of(out + done, hbs_min(DIGEST_BYTES, size - done), raw, sizeof raw);
    }
    hbs_wipe(raw, sizeof raw);
    return done >= size;
}
