/* The cost model: how much hashing an operation takes, from the parameters alone. Sizes,
 * capacity and workspaces are in hbs.h and hbs_sign.h. */
#ifndef HBS_COST_H
#define HBS_COST_H

#include "hbs_sign.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    HBS_OP_KEYGEN = 0,        /* up to the public key */
    HBS_OP_LOAD = 1,          /* from there until ready to sign */
    HBS_OP_SIGN = 2,          /* one signature after another, over the key's whole life */
    HBS_OP_SIGN_UNCACHED = 3, /* from seed and index alone */
    HBS_OP_VERIFY = 4
} hbs_operation;

typedef struct {
    double hashes;       /* calls that give an output */
    double compressions; /* runs of a compression function or permutation */
    double chain_steps;  /* Winternitz steps, which the two counts above include */
} hbs_work;

/* The mean is exact for uniformly random digests. Some digest reaches the minimum and some the
 * maximum. The exception is stateful signing, whose maximum is only an upper bound. */
typedef struct {
    hbs_work min, mean, max;
    double components[6]; /* private */
} hbs_cost;

/* `traversal` matters to a stateful key's load and sign. SLH-DSA is taken as pure, with an empty
 * context: add a context's length to the message's. */
hbs_status hbs_cost_of(hbs_cost *cost, const hbs_params *params, hbs_operation operation,
                       hbs_traversal traversal, uint64_t message_bytes);

#ifdef __cplusplus
}
#endif

#endif
