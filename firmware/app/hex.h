#ifndef FIRMWARE_APP_HEX_H
#define FIRMWARE_APP_HEX_H

#include "util/text.h"

/* Returns false unless `hex` encodes exactly `size` bytes. */
bool hex_decode(uint8_t *out, size_t size, const char *hex);

void hex_put(hbs_text *text, const uint8_t *bytes, size_t size);

#endif
