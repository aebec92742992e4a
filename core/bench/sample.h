/* Benchmark inputs. They are public: never sign anything real with them. */
#ifndef HBS_BENCH_SAMPLE_H
#define HBS_BENCH_SAMPLE_H

#include "hbs_sign.h"

/* SHAKE256("leafsign benchmark" || u8(purpose) || u32(number)). `size` is a multiple of 4. */
void hbs_sample_bytes(uint8_t *out, size_t size, char purpose, uint32_t number);

/* An index below 2^height. */
hbs_index hbs_sample_index(unsigned height, uint32_t number);

/* Stops a newly opened signer, which must use HBS_TRAVERSAL_NONE, from building trees. It makes
 * only the leaves that sign, invents their paths, and takes the resulting root. The public key then
 * fits one signature, which costs exactly as much to verify as a real one.
 *
 * A stateless key's root goes into the digest that picks the leaves. So `number` fixes the top leaf
 * here, and the caller tries messages until one picks that leaf. */
void hbs_sample_skip_trees(hbs_signer *signer, uint32_t number);

/* Whether a stateless signature passes through that top leaf, or a neighbour that gives the same
 * root. Call it once the signature's first byte is written. */
bool hbs_sample_hit(const hbs_signer *signer, uint32_t number);

#endif
