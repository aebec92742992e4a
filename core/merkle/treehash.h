/* Treehash: the root of a subtree from its leaves, left to right, in one node per height. */
#ifndef HBS_MERKLE_TREEHASH_H
#define HBS_MERKLE_TREEHASH_H

#include "hbs_parts.h"
#include "merkle/tree.h"
#include "util/arena.h"
#include "util/writer.h"

typedef struct hbs_builder hbs_builder;

/* Makes the node `index` at `height` from scratch. */
typedef void hbs_make_node(hbs_builder *builder, const hbs_tree *tree, uint8_t *out,
                           unsigned height, uint32_t index);

/* The memory and callbacks that all trees of one signer share. */
struct hbs_builder {
    const void *owner; /* first, so that any other use of the workspace overwrites it */
    uint8_t *batch;    /* a node per lane, and at least two */
    uint8_t *stack;    /* a node per height, for subtrees that are finished in one call */
    uint8_t *scratch;
    size_t scratch_bytes;
    hbs_progress progress;
    bool cancelled; /* once set, hbs_treehash does nothing and its results mean nothing */
    uint8_t family; /* set only with `subtrees` */
    /* Makes the nodes of an authentication path. The default is hbs_tree_node. Stored subtrees
     * replace it, and so do a benchmark's samples, which also need HORST's `opened` leaves. */
    hbs_make_node *sibling_node;
    const hbs_subtree_store *subtrees;
    const uint16_t *opened;
};

/* The most that any tree of a signer needs. */
typedef struct {
    size_t batch_bytes, stack_bytes, scratch_bytes;
} hbs_builder_needs;

void hbs_builder_need(hbs_builder_needs *needs, const hbs_tree *tree);
void hbs_builder_place(hbs_builder *builder, hbs_arena *arena, const hbs_builder_needs *needs);

/* Ends an operation: wipes the secrets in the scratch, and reports and clears a cancellation. */
hbs_status hbs_builder_finish(hbs_builder *builder);

typedef void hbs_visit(void *context, unsigned height, uint32_t index, const uint8_t *node);

typedef struct {
    const hbs_tree *tree;
    unsigned height;  /* of the subtree */
    uint8_t *stack;   /* at [k], the node of height k that waits for its right sibling */
    uint8_t *root;    /* written after the subtree's last leaf */
    hbs_visit *visit; /* optional: sees every node that is made */
    void *context;
} hbs_subtree;

/* Adds `count` leaves from `first`, numbered within the whole tree. A subtree can be built over
 * many calls, as long as its stack is kept. */
void hbs_treehash(hbs_builder *builder, const hbs_subtree *subtree, uint32_t first, uint32_t count);

hbs_make_node hbs_tree_node;

/* Writes the authentication path of a leaf, lowest node first, and computes the root. It stops
 * early if the writer has failed. If it is cancelled, the writer fails. */
void hbs_tree_open(hbs_builder *builder, const hbs_tree *tree, uint8_t *root, uint32_t leaf,
                   hbs_writer *path);

#endif
