/* SHA-256 over hardware that hashes only whole inputs.
 *
 * The schemes copy states and keep two open at once, which such hardware cannot do. So a state
 * buffers its input until `final`. If the input outgrows the buffer, it is hashed block by
 * block. */
#include "arch/hardware/messages.h"

#ifdef HBS_HARDWARE_SHA256_MESSAGES
#include "hbs_hardware.h"

#define STREAMING SIZE_MAX

typedef struct {
    hbs_sha256_state stream;
    size_t buffered_bytes; /* or STREAMING */
    uint8_t buffer[HBS_HARDWARE_MESSAGE_BYTES];
} buffered_state;

static void init(const hbs_hash *hash, void *state) {
    (void)hash;
    ((buffered_state *)state)->buffered_bytes = 0;
}

static void start_streaming(buffered_state *self) {
    if (self->buffered_bytes != STREAMING) {
        hbs_sha256_tuned.init(&hbs_sha256_tuned, &self->stream);
        hbs_sha256_update(&self->stream, self->buffer, self->buffered_bytes);
        self->buffered_bytes = STREAMING;
    }
}

static void update(void *state, const uint8_t *data, size_t size) {
    buffered_state *self = state;
    if (self->buffered_bytes != STREAMING && size <= sizeof self->buffer - self->buffered_bytes) {
        memcpy(self->buffer + self->buffered_bytes, data, size);
        self->buffered_bytes += size;
    } else {
        start_streaming(self);
        hbs_sha256_update(&self->stream, data, size);
    }
}

static void final(void *state, uint8_t *out, size_t size) {
    buffered_state *self = state;
    _Alignas(uint32_t) uint8_t digest[32];
    if (self->buffered_bytes != STREAMING &&
        hbs_hardware_sha256(digest, self->buffer, self->buffered_bytes)) {
        memcpy(out, digest, size);
    } else {
        start_streaming(self);
        hbs_sha256_final(&self->stream, out, size);
    }
    hbs_wipe(digest, sizeof digest);
}

const hbs_hash hbs_sha256_hardware = {
    9, HBS_SHA256_BLOCK_BYTES, sizeof(buffered_state), init, update, final};
#endif
