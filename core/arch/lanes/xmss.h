/* The XMSS kernels over a lane engine. */
#ifndef HBS_ARCH_LANES_XMSS_H
#define HBS_ARCH_LANES_XMSS_H

#include "arch/lanes/engine.h"

void hbs_lanes_xmss_nodes(const hbs_tree *tree, uint8_t *out, unsigned height, uint32_t first,
                          unsigned count, const uint8_t *children);

/* To the engine, this is a job with no values. */
void hbs_lanes_xmss_secrets(const hbs_tree *tree, const hbs_chains *chains);

/* The absorb_ltree hook. Given all of a key's chain ends at once, it hashes the L-tree one height
 * at a time, which keeps the lanes full. */
bool hbs_lanes_absorb_ltree(void *ltree, const uint8_t *ends, size_t size);

#endif
