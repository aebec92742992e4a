/* The entries of a store, which are also the changes of an update. */
#ifndef HBS_BOOT_ENTRIES_H
#define HBS_BOOT_ENTRIES_H

#include "hbs_boot.h"

typedef struct {
    uint8_t kind;        /* an hbs_trust_kind */
    uint8_t family, set; /* of a key; `set` numbers the standard sets of SLH-DSA */
    uint8_t body_bytes;
    uint8_t id[HBS_BOOT_ID_BYTES]; /* of a key, or an image's digest */
    uint8_t body[];                /* a public key, or leaves */
} hbs_entry;

static inline size_t hbs_entry_bytes(const hbs_entry *entry) {
    return sizeof *entry + entry->body_bytes;
}

static inline bool hbs_entry_is_key(const hbs_entry *entry) {
    return entry->kind <= HBS_TRUST_IMAGE_KEY;
}

bool hbs_entries_are_well_formed(hbs_bytes entries);

/* The rest is for well-formed entries. */

/* Takes the first entry off `rest`. NULL at the end. */
const hbs_entry *hbs_next_entry(hbs_bytes *rest);

/* Advances `rest` past the first entry that has this id and a kind from `first` to `last`, and
 * returns that entry or NULL. */
const hbs_entry *hbs_next_match(hbs_bytes *rest, hbs_trust_kind first, hbs_trust_kind last,
                                const uint8_t *id);

const hbs_entry *hbs_find_entry(hbs_bytes entries, hbs_trust_kind first, hbs_trust_kind last,
                                const uint8_t *id);

/* The key that hbs_trust_key_entry wrote. */
void hbs_trust_entry_key(hbs_boot_key *key, const uint8_t *entry);

/* Whether the entries revoke the key, or a subtree or the signature on `path`. With a NULL `path`,
 * it checks only the key. */
hbs_boot_status hbs_check_revocations(hbs_bytes entries, const uint8_t *key_id,
                                      const hbs_leaf_path *path);

#endif
