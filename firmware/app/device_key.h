/* The key that lives on the board, as a command finds it. Its trees stay in the free RAM between
 * commands, as in ARMed SPHINCS, so only the first signature after a reset pays for them. */
#ifndef FIRMWARE_APP_DEVICE_KEY_H
#define FIRMWARE_APP_DEVICE_KEY_H

#include "app/keys/key_store.h"
#include "app/signing.h"

typedef struct {
    signing_job signing;
    const flash_device *flash;
    key_state state;
    key_record record;
    uint64_t used;  /* of a stateful key */
    uint64_t index; /* of the signature in hand */
} device_key;

/* Reads the key from flash. NULL follows an error reply. */
device_key *device_key_begin(const port_facts *facts);

/* Wipes the copy of the record, and the trees too if there is no key to sign with. */
void device_key_end(device_key *key);

/* Wipes all of the key from RAM. Call it before any other use of the free RAM. */
void device_key_forget(void);

/* How many signatures a stateful key can make. UINT64_MAX stands for more. */
uint64_t device_key_capacity(const device_key *key);

void device_key_refuse(device_key *key, const char *code, const char *message);

/* These reply with an error before they return false. The first takes `signing.params`. */
bool device_key_generate(device_key *key);
bool device_key_erase(device_key *key);
bool device_key_open_signer(device_key *key);
bool device_key_sign(device_key *key, const hbs_mode *mode, size_t message_bytes);

#endif
