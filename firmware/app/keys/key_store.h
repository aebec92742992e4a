/* One key in flash: a record that is written once, and a journal for its index. */
#ifndef FIRMWARE_APP_KEYS_KEY_STORE_H
#define FIRMWARE_APP_KEYS_KEY_STORE_H

#include "app/keys/journal.h"

/* Format version 1, as stored in flash after the magic word. Unused bytes are 0xff. */
typedef struct {
    uint32_t version;
    uint32_t seed_bytes, public_key_bytes;
    char algorithm[176];
    uint8_t seed[1088];
    uint8_t public_key[1056];
    uint8_t digest[32]; /* SHA-256 of the fields above */
} key_record;

typedef enum {
    KEY_NONE,
    KEY_READY,
    KEY_DAMAGED,
    KEY_NEWER /* a format of a later release */
} key_state;

/* A record for the caller to fill in. */
void key_record_init(key_record *record);

journal key_journal(const flash_device *flash, const key_record *record);

/* The record is valid only with KEY_READY. This also finishes a save that lost power. */
key_state key_store_load(const flash_device *flash, key_record *record);

/* Replaces any stored key. A power cut leaves no key, or the whole key with its count at 0. */
bool key_store_save(const flash_device *flash, key_record *record);

/* After a power cut, the state is KEY_NONE only if the seed has been destroyed. */
bool key_store_erase(const flash_device *flash);

#endif
