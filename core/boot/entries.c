#include "boot/entries.h"

#include "schemes/slh/params.h"
#include "util/bytes.h"

#define LEAST_KEY_BYTES 32

/* A one-level HSS key would give an LMS key a second id, which its revocation would miss. */
static bool is_well_formed_key(const hbs_entry *entry) {
    unsigned sets = entry->family == HBS_SLH_DSA ? HBS_STANDARD_SLH_SETS : 1;
    return entry->family >= HBS_LMS && entry->family <= HBS_SLH_DSA && entry->set < sets &&
           entry->body_bytes >= LEAST_KEY_BYTES &&
           hbs_entry_bytes(entry) <= HBS_TRUST_MAX_ENTRY_BYTES &&
           (entry->family != HBS_HSS || hbs_load32_be(entry->body) > 1);
}

static bool is_well_formed(const hbs_entry *entry) {
    if (entry->kind == 0 || entry->kind > HBS_TRUST_REMOVED_EXCHANGE_KEY ||
        entry->body_bytes % 4 != 0) {
        return false;
    }
    if (hbs_entry_is_key(entry)) {
        return is_well_formed_key(entry);
    }
    unsigned most = entry->kind == HBS_TRUST_REVOKED_LEAVES ? 4 * HBS_BOOT_MAX_LEVELS : 0;
    return entry->family == 0 && entry->set == 0 && entry->body_bytes <= most;
}

bool hbs_entries_are_well_formed(hbs_bytes entries) {
    for (; entries.size > 0; hbs_next_entry(&entries)) {
        const hbs_entry *entry = (const hbs_entry *)entries.bytes;
        if (entries.size < sizeof *entry || entries.size < hbs_entry_bytes(entry) ||
            !is_well_formed(entry)) {
            return false;
        }
    }
    return true;
}

const hbs_entry *hbs_next_entry(hbs_bytes *rest) {
    if (rest->size == 0) {
        return NULL;
    }
    const hbs_entry *entry = (const hbs_entry *)rest->bytes;
    rest->bytes += hbs_entry_bytes(entry);
    rest->size -= hbs_entry_bytes(entry);
    return entry;
}

const hbs_entry *hbs_next_match(hbs_bytes *rest, hbs_trust_kind first, hbs_trust_kind last,
                                const uint8_t *id) {
    const hbs_entry *entry;
    do {
        entry = hbs_next_entry(rest);
    } while (entry != NULL && (entry->kind < first || entry->kind > last ||
                               memcmp(entry->id, id, sizeof entry->id) != 0));
    return entry;
}

const hbs_entry *hbs_find_entry(hbs_bytes entries, hbs_trust_kind first, hbs_trust_kind last,
                                const uint8_t *id) {
    return hbs_next_match(&entries, first, last, id);
}

static bool starts_with(const hbs_leaf_path *path, const uint8_t *leaves, unsigned count) {
    bool same = count <= path->levels;
    for (unsigned i = 0; same && i < count; i++) {
        same = path->leaf[i] == hbs_load32_be(leaves + 4 * i);
    }
    return same;
}

hbs_boot_status hbs_check_revocations(hbs_bytes entries, const uint8_t *key_id,
                                      const hbs_leaf_path *path) {
    const hbs_trust_kind kind = HBS_TRUST_REVOKED_LEAVES;
    for (const hbs_entry *entry; (entry = hbs_next_match(&entries, kind, kind, key_id)) != NULL;) {
        unsigned count = entry->body_bytes / 4U;
        if (count == 0) {
            return HBS_BOOT_KEY_REVOKED;
        }
        if (path != NULL && starts_with(path, entry->body, count)) {
            return count == path->levels ? HBS_BOOT_SIGNATURE_REVOKED : HBS_BOOT_TREE_REVOKED;
        }
    }
    return HBS_BOOT_OK;
}

void hbs_trust_entry_key(hbs_boot_key *key, const uint8_t *entry) {
    const hbs_entry *fields = (const hbs_entry *)entry;
    key->params = fields->family == HBS_SLH_DSA
                      ? hbs_standard_slh_set(fields->set)
                      : (hbs_params){.family = fields->family, .from_key = true};
    key->public_key = (hbs_bytes){fields->body, fields->body_bytes};
}

static uint8_t set_number(const hbs_params *params) {
    for (uint8_t i = 0; params->family == HBS_SLH_DSA && i < HBS_STANDARD_SLH_SETS; i++) {
        hbs_params set = hbs_standard_slh_set(i);
        if (memcmp(&set.slh, &params->slh, sizeof set.slh) == 0) {
            return i;
        }
    }
    return params->family == HBS_SLH_DSA ? HBS_STANDARD_SLH_SETS : 0;
}

size_t hbs_trust_key_entry(uint8_t entry[HBS_TRUST_MAX_ENTRY_BYTES], hbs_trust_kind kind,
                           const hbs_boot_key *key) {
    hbs_entry *fields = (hbs_entry *)entry;
    if (key->public_key.size > HBS_TRUST_MAX_ENTRY_BYTES - sizeof *fields ||
        hbs_is_research(&key->params)) {
        return 0;
    }
    fields->kind = (uint8_t)kind;
    fields->family = key->params.family;
    fields->set = set_number(&key->params);
    fields->body_bytes = (uint8_t)key->public_key.size;
    hbs_boot_key_id(fields->id, key);
    memcpy(fields->body, key->public_key.bytes, key->public_key.size);
    return is_well_formed(fields) ? hbs_entry_bytes(fields) : 0;
}
