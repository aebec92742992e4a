#ifndef FIRMWARE_APP_KEYS_DIGEST_H
#define FIRMWARE_APP_KEYS_DIGEST_H

#include <stddef.h>
#include <stdint.h>

#define DIGEST_BYTES 32

/* The start of a SHA-256, in whole words. It wipes its state. */
void digest_of(uint8_t *out, size_t out_bytes, const void *data, size_t size);

#endif
