/* Revocation is decided by a signature's leaf numbers, so the verifier must see the same numbers,
 * even if memory changes or flash is half programmed. So they are pinned: each is read once, and
 * the verifier gets that copy. */
#ifndef HBS_BOOT_PATH_H
#define HBS_BOOT_PATH_H

#include "hbs_boot.h"

typedef struct {
    hbs_bytes signature;
    unsigned count;
    struct {
        uint32_t offset;
        uint8_t word[4];
    } pins[HBS_HSS_MAX_LEVELS];
} hbs_pinned_signature;

/* The offset of an HSS leaf number depends on the sets of the levels above it, so this also fixes
 * the key's parameters to the sets that it read. The path is empty for a stateless signature, and
 * for a research set with too many levels. */
hbs_boot_status hbs_read_path(hbs_leaf_path *path, hbs_pinned_signature *pinned, hbs_boot_key *key,
                              hbs_bytes signature);

hbs_source hbs_pinned_source(hbs_pinned_signature *pinned);

#endif
