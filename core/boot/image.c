/* Whether an image may run. */
#include "boot/entries.h"
#include "boot/signed_file.h"
#include "boot/store.h"
#include "util/bytes.h"

hbs_boot_status hbs_image_header(uint8_t header[HBS_IMAGE_HEADER_BYTES], const hbs_boot_key *key,
                                 uint32_t version, uint32_t load_address, hbs_bytes payload) {
    return hbs_write_header(header, HBS_BOOT_IMAGE, key, version, load_address, payload);
}

static bool digest_is_revoked(const hbs_signed_file *image, hbs_bytes entries) {
    uint8_t digest[HBS_BOOT_ID_BYTES];
    hbs_boot_digest(digest, image);
    return hbs_find_entry(entries, HBS_TRUST_REVOKED_IMAGE, HBS_TRUST_REVOKED_IMAGE, digest) !=
           NULL;
}

/* The signature comes first, so that a refusal for any later cause is about a genuine image. */
hbs_boot_status hbs_image_admit(hbs_signed_file *image, const hbs_trust_store *store,
                                const hbs_boot_checker *checker) {
    image->check_result = HBS_UNCHECKED;
    if (image->kind != HBS_BOOT_IMAGE) {
        return HBS_BOOT_NO_TAG;
    }
    const uint8_t *key_id = image->header + HBS_AT_KEY_ID;
    const hbs_entry *entry =
        hbs_find_entry(store->entries, HBS_TRUST_IMAGE_KEY, HBS_TRUST_IMAGE_KEY, key_id);
    if (entry == NULL) {
        bool revoked = hbs_check_revocations(store->entries, key_id, NULL) != HBS_BOOT_OK;
        return revoked ? HBS_BOOT_KEY_REVOKED : HBS_BOOT_UNKNOWN_KEY;
    }
    hbs_boot_key key;
    hbs_trust_entry_key(&key, (const uint8_t *)entry);
    hbs_boot_status status = hbs_check_signature_and_payload(image, &key, checker);
    if (status == HBS_BOOT_OK) {
        status = hbs_check_revocations(store->entries, key_id, &image->path);
    }
    if (status != HBS_BOOT_OK) {
        return status;
    }
    if (digest_is_revoked(image, store->entries)) {
        return HBS_BOOT_IMAGE_REVOKED;
    }
    if (image->number < store->lowest_version) {
        return HBS_BOOT_ROLLED_BACK;
    }
    image->check_result = HBS_ADMITTED;
    return HBS_BOOT_OK;
}

hbs_boot_status hbs_image_entry(hbs_entry_point *entry, const hbs_signed_file *image,
                                uint32_t address) {
    if (image->check_result == HBS_UNCHECKED) {
        return HBS_BOOT_UNCHECKED;
    }
    if (image->target != address) {
        return HBS_BOOT_ADDRESS;
    }
    if (image->payload.size < sizeof *entry) {
        return HBS_BOOT_ENTRY_POINT;
    }
    entry->stack = hbs_load32_le(image->payload.bytes);
    entry->reset = hbs_load32_le(image->payload.bytes + 4);
    /* With the Thumb bit set, this is the offset of the first instruction's second byte. An address
     * below the payload wraps to one above it. */
    uint32_t offset = entry->reset - address - HBS_IMAGE_HEADER_BYTES;
    return entry->reset % 2 == 1 && offset < image->payload.size ? HBS_BOOT_OK
                                                                 : HBS_BOOT_ENTRY_POINT;
}

hbs_boot_status hbs_trust_raise(const hbs_sink *sink, const hbs_trust_store *store,
                                const hbs_signed_file *image) {
    if (image->number < store->lowest_version) {
        return HBS_BOOT_ROLLED_BACK;
    }
    if (image->check_result != HBS_ADMITTED) {
        return HBS_BOOT_UNCHECKED;
    }
    if (store->entries.size == 0) {
        return HBS_BOOT_DAMAGED;
    }
    hbs_trust_store next = *store;
    next.lowest_version = image->number;
    return hbs_store_write(sink, &next, (hbs_bytes){0});
}
