/* Trees in parts, for hosts with threads and storage. Optional.
 *
 * A part is the upper nodes of one subtree. Parts can be made in any order, on any thread that has
 * a signer of its own, and stored anywhere: each holds only public nodes, under a tag that binds it
 * to its key, level, tree and place. A signer that finds them needs no tree work to load. One that
 * finds a part missing, damaged or stale computes those nodes from the seed. */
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

/* Level 0 is the top. False past the last level. A stateless key has only its top tree here, since
 * it seldom comes back to any other. */
bool hbs_level_of(hbs_level_shape *shape, const hbs_params *params, unsigned level);

/* Part `number` of the tree at `level` that the signature `index` passes through. */
typedef struct {
    hbs_index index;
    unsigned level;
    uint32_t number;
} hbs_subtree_id;

/* `size` must be the level's part_bytes. Neither call moves the signer. */
hbs_status hbs_subtree_make(hbs_signer *signer, const hbs_subtree_id *id, uint8_t *out,
                            size_t size);
/* HBS_INVALID unless these are the bytes that hbs_subtree_make gives. */
hbs_status hbs_subtree_check(hbs_signer *signer, const hbs_subtree_id *id, const uint8_t *subtree,
                             size_t size);

/* `read` gives a part of the tree that the signer is moving to, or returns false. */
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
