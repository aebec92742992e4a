#ifndef FIRMWARE_BENCH_HEX_H
#define FIRMWARE_BENCH_HEX_H

#include "util/text.h"

/* Whether `hex` is exactly `size` bytes. */
bool hex_decode(uint8_t *out, size_t size, const char *hex);

void hex_put(hbs_text *text, const uint8_t *bytes, size_t size);

#endif
