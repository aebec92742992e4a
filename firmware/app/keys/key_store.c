#include "app/keys/key_store.h"

#include "app/keys/digest.h"
#include "util/bytes.h"

#define MAGIC 0x594b534cU /* "LSKY" */
#define VERSION 1

#define WORD sizeof(uint32_t)

enum {
    MAGIC_WORD = 0, /* written last, to commit the record */
    RECORD_WORD = 1,
    SEED_WORD = RECORD_WORD + offsetof(key_record, seed) / WORD,
    AFTER_SEED_WORD = RECORD_WORD + offsetof(key_record, public_key) / WORD,
    SEAL_WORD = RECORD_WORD + sizeof(key_record) / WORD /* cleared after the magic is written */
};

_Static_assert(sizeof(key_record) == 2364, "version 1's layout is fixed");

static void digest_record(uint8_t digest[DIGEST_BYTES], const key_record *record) {
    digest_of(digest, DIGEST_BYTES, record, offsetof(key_record, digest));
}

static bool is_intact(const key_record *record) {
    uint8_t digest[sizeof record->digest];
    digest_record(digest, record);
    return memcmp(digest, record->digest, sizeof digest) == 0 &&
           record->seed_bytes <= sizeof record->seed &&
           record->public_key_bytes <= sizeof record->public_key &&
           memchr(record->algorithm, '\0', sizeof record->algorithm) != NULL;
}

static bool commit(const flash_device *flash) {
    return flash_put(flash, KEY_SECTOR, MAGIC_WORD, MAGIC) &&
           flash_put(flash, KEY_SECTOR, SEAL_WORD, 0);
}

void key_record_init(key_record *record) {
    memset(record, 0xff, sizeof *record);
    record->version = VERSION;
}

journal key_journal(const flash_device *flash, const key_record *record) {
    return (journal){flash, hbs_load32_le(record->digest)};
}

key_state key_store_load(const flash_device *flash, key_record *record) {
    for (size_t i = 0; i < sizeof *record / WORD; i++) {
        hbs_store32_le((uint8_t *)record + WORD * i, flash->read(KEY_SECTOR, RECORD_WORD + i));
    }
    uint32_t seal = flash->read(KEY_SECTOR, SEAL_WORD);
    if (flash->read(KEY_SECTOR, MAGIC_WORD) != MAGIC) {
        return seal != FLASH_ERASED && is_intact(record) ? KEY_DAMAGED : KEY_NONE;
    }
    if (record->version != VERSION) {
        return KEY_NEWER;
    }
    /* Without the seal the magic may be torn and read differently each time, so write it again. */
    return is_intact(record) && (seal == 0 || commit(flash)) ? KEY_READY : KEY_DAMAGED;
}

bool key_store_save(const flash_device *flash, key_record *record) {
    digest_record(record->digest, record);
    journal index = key_journal(flash, record);
    /* Erase the old key first, so that it is never paired with a reset counter. */
    bool saved = key_store_erase(flash) && journal_format(&index);
    for (size_t i = 0; saved && i < sizeof *record / WORD; i++) {
        saved = flash_put(flash, KEY_SECTOR, RECORD_WORD + i,
                          hbs_load32_le((const uint8_t *)record + WORD * i));
    }
    return saved && commit(flash);
}

static void overwrite(const flash_device *flash, size_t word) {
    if (flash->read(KEY_SECTOR, word) != FLASH_ERASED) {
        flash->program(KEY_SECTOR, word, 0); /* a failure is ignored: the erase follows */
    }
}

/* Overwrite the seed first: a torn erase could destroy the magic but leave the seed readable. */
bool key_store_erase(const flash_device *flash) {
    for (size_t word = SEED_WORD; word < AFTER_SEED_WORD; word++) {
        overwrite(flash, word);
    }
    overwrite(flash, MAGIC_WORD);
    return flash_clear(flash, KEY_SECTOR);
}
