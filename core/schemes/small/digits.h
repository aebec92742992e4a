/* Winternitz digits of 1, 2, 4 or 8 bits, taken in order (RFC 8554, sections 3.1.3 and 4.4). */
#ifndef HBS_SCHEMES_SMALL_DIGITS_H
#define HBS_SCHEMES_SMALL_DIGITS_H

#include "merkle/wots.h"

/* The digit of `chain`. Call it for each chain in order, with `checksum` starting at 0: the
 * checksum is then complete before its own digits are needed. */
static inline unsigned hbs_next_digit(unsigned *checksum, const uint8_t *digest, unsigned n,
                                      unsigned bits, unsigned chain, unsigned chains) {
    unsigned top = (1U << bits) - 1, position = chain * bits;
    if (position >= 8 * n) {
        return *checksum >> (chains - 1 - chain) * bits & top;
    }
    unsigned digit = (unsigned)digest[position / 8] >> (8 - bits - position % 8) & top;
    *checksum += top - digit;
    return digit;
}

#endif
