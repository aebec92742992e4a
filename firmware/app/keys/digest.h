#ifndef FIRMWARE_APP_KEYS_DIGEST_H
#define FIRMWARE_APP_KEYS_DIGEST_H

#include <stddef.h>
#include <stdint.h>

#define DIGEST_BYTES 32

/* SHA-256, truncated to whole words. It wipes its state. */
void digest_of(uint8_t *out, size_t out_bytes, const void *data, size_t size);

#endif
