/* Writes a signature to its sink. After the first failure nothing more is written. */
#ifndef HBS_UTIL_WRITER_H
#define HBS_UTIL_WRITER_H

#include "hbs_sign.h"

typedef struct {
    hbs_sink sink; /* with no `write`, the bytes are dropped */
    hbs_status status;
} hbs_writer;

void hbs_write(hbs_writer *writer, const uint8_t *bytes, size_t size);
void hbs_write32_be(hbs_writer *writer, uint32_t value);

/* Ends the signature with `status`, unless it has failed already. */
void hbs_write_fail(hbs_writer *writer, hbs_status status);

/* A sink that copies to `*cursor` and advances it. The caller must provide enough room. */
hbs_sink hbs_cursor_sink(uint8_t **cursor);

#endif
