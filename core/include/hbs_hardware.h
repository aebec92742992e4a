/* A hardware SHA-256 under the core. Compile the core with one or both of the macros below, and
 * define the matching function.
 *
 * If the function returns false, the core ignores its output and hashes in software, so a busy or
 * failed peripheral only costs time. If it returns true, the core trusts the result. A signer
 * passes secrets, which the function must not leave in the peripheral. */
#ifndef HBS_HARDWARE_H
#define HBS_HARDWARE_H

#include "hbs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* HBS_HARDWARE_SHA256_BLOCKS, for a peripheral that can start from any chaining value: compresses
 * one block into `state`, the words H0 to H7 of FIPS 180-4. `block` may be unaligned. */
bool hbs_hardware_sha256_block(uint32_t state[8], const uint8_t block[64]);

/* HBS_HARDWARE_SHA256_MESSAGES, for one that cannot: hashes a whole input, which is aligned to 4
 * bytes and has at most this size. That covers every chain step and tree node. */
#define HBS_HARDWARE_MESSAGE_BYTES 128
bool hbs_hardware_sha256(uint8_t digest[32], const uint8_t *message, size_t size);

#ifdef __cplusplus
}
#endif

#endif
