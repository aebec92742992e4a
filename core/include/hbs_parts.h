/* Stored subtrees, for hosts with threads and storage. Optional.
 *
 * A tree is divided into subtrees, and the upper nodes of each are stored. They can be made in any
 * order, on any thread that has its own signer. They can be stored anywhere: the nodes are public,
 * and a tag binds them to their key, level, tree and position. A signer that finds them loads
 * without building a tree. If one is missing, damaged or stale, it recomputes those nodes from the
 * seed. */
#ifndef HBS_PARTS_H
#define HBS_PARTS_H

#include "hbs_sign.h"

#ifdef __cplusplus
extern "C" {
#endif

#define HBS_MAX_SUBTREE_BYTES (33 * 64 + 32)

/* One level of a key. */
typedef struct {
    uint32_t height;
    uint32_t subtrees; /* of each tree */
    uint32_t subtree_bytes;
    /* Where a stateful key's signature has this level's one-time signature and path. */
    uint32_t one_time_offset, one_time_bytes;
    uint32_t path_offset, path_bytes;
} hbs_level_shape;

/* Level 0 is the top. Returns false past the last level. A stateless key has only its top tree
 * here, since it seldom uses any other twice. */
bool hbs_level_of(hbs_level_shape *shape, const hbs_params *params, unsigned level);

/* Subtree `number` of the tree at `level` that signature `index` passes through. */
typedef struct {
    hbs_index index;
    unsigned level;
    uint32_t number;
} hbs_subtree_id;

/* `size` must be the level's subtree_bytes. Neither call changes the signer's index. */
hbs_status hbs_subtree_make(hbs_signer *signer, const hbs_subtree_id *id, uint8_t *out,
                            size_t size);
/* HBS_INVALID unless these are the bytes that hbs_subtree_make gives. */
hbs_status hbs_subtree_check(hbs_signer *signer, const hbs_subtree_id *id, const uint8_t *subtree,
                             size_t size);

/* `read` gives a subtree of the tree that the signer is loading, or returns false. */
typedef struct {
    bool (*read)(void *context, unsigned level, uint32_t number, uint8_t *out, size_t size);
    void *context;
} hbs_subtree_store;

/* From now on the signer takes its paths from `store`, which must last until hbs_signer_close.
 * That replaces the traversal, so the workspace of HBS_TRAVERSAL_NONE is enough. */
hbs_status hbs_signer_use_subtrees(hbs_signer *signer, const hbs_subtree_store *store);

#ifdef __cplusplus
}
#endif

#endif
