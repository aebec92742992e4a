/* Winternitz one-time signatures over an n-byte digest (RFC 8554, section 4). */
#ifndef HBS_MERKLE_WOTS_H
#define HBS_MERKLE_WOTS_H

#include "merkle/tree.h"
#include "util/reader.h"
#include "util/writer.h"

unsigned hbs_wots_message_digits(unsigned n, unsigned digit_bits);

/* The number of chains: digits of the digest, then digits of its checksum. */
unsigned hbs_wots_chains(unsigned n, unsigned digit_bits);

/* Reads a one-time signature and passes the chain ends that it implies to `absorb`, in order. */
void hbs_wots_recover(const hbs_tree *tree, uint32_t leaf, const uint8_t *digest,
                      hbs_reader *reader, hbs_absorb *absorb, void *state);

/* Passes the true chain ends to `absorb`, in order. */
void hbs_wots_ends(const hbs_tree *tree, uint32_t leaf, hbs_absorb *absorb, void *state);

void hbs_wots_sign(const hbs_tree *tree, uint32_t leaf, const uint8_t *digest, hbs_writer *writer);

#endif
