#ifndef FIRMWARE_APP_KEYS_ENTROPY_H
#define FIRMWARE_APP_KEYS_ENTROPY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Key material from port_random, with no fallback. `size` is a multiple of 4. */
bool entropy_fill(uint8_t *out, size_t size);

#endif
