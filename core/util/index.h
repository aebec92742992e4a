/* A signature's index is the leaf numbers of all levels joined in binary, with the top level in the
 * highest bits. */
#ifndef HBS_UTIL_INDEX_H
#define HBS_UTIL_INDEX_H

#include "hbs_sign.h"

/* Returns `count` bits, at most 32, starting at bit `shift`. */
uint32_t hbs_index_bits(const hbs_index *index, unsigned shift, unsigned count);

/* index = index * 2^count + bits */
void hbs_index_append(hbs_index *index, uint32_t bits, unsigned count);

/* Whether index < 2^height. */
bool hbs_index_fits(const hbs_index *index, unsigned height);

#endif
