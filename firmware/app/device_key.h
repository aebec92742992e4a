/* The device key, as the commands use it. Its trees stay in the free RAM between commands, as in
 * ARMed SPHINCS, so only the first signature after a reset builds them. */
#ifndef FIRMWARE_APP_DEVICE_KEY_H
#define FIRMWARE_APP_DEVICE_KEY_H

#include "app/keys/key_store.h"
#include "app/signing.h"

typedef struct {
    signing_job signing;
    const flash_device *flash;
    key_state state;
    key_record record;
    uint64_t used;  /* signatures made, if the key is stateful */
    uint64_t index; /* the leaf of the current signature */
} device_key;

/* Reads the key from flash. On failure it sends an error reply and returns NULL. */
device_key *device_key_begin(const port_facts *facts);

/* Wipes the RAM copy of the key record. If there is no usable key, it wipes the trees too. */
void device_key_end(device_key *key);

/* Wipes all of the key from RAM. Call it before any other use of the free RAM. */
void device_key_forget(void);

/* How many signatures a stateful key can make, capped at UINT64_MAX. */
uint64_t device_key_capacity(const device_key *key);

void device_key_refuse(device_key *key, const char *code, const char *message);

/* On failure these send an error reply and return false. Set `signing.params` before generating. */
bool device_key_generate(device_key *key);
bool device_key_erase(device_key *key);
bool device_key_open_signer(device_key *key);
bool device_key_sign(device_key *key, const hbs_mode *mode, size_t message_bytes);

#endif
