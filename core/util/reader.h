/* Reads a signature from its source. The first failure sticks; later reads give zeros. */
#ifndef HBS_UTIL_READER_H
#define HBS_UTIL_READER_H

#include "hbs.h"

typedef struct {
    hbs_source source;
    size_t offset;
    hbs_status status;
} hbs_reader;

void hbs_read(hbs_reader *reader, uint8_t *out, size_t size);
uint32_t hbs_read32_be(hbs_reader *reader);

/* Marks the signature invalid unless `condition` holds. Returns false once anything has failed. */
bool hbs_require(hbs_reader *reader, bool condition);

#endif
