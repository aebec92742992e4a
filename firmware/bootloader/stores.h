/* The trust store, in two sectors. A new store is written to the spare sector, and the old one is
 * invalidated only once the new one is fully programmed. A power cut leaves one of them valid. */
#ifndef FIRMWARE_BOOTLOADER_STORES_H
#define FIRMWARE_BOOTLOADER_STORES_H

#include "hbs_boot.h"

typedef struct {
    hbs_trust_store store;
    const uint8_t *spare; /* the other sector */
    size_t written;       /* bytes written to the spare sector */
} store_pair;

/* Opens the newer store, and finishes a replacement that was cut short. */
hbs_boot_status stores_open(store_pair *pair);

/* A sink that writes the next store. Nothing is erased until the first write. */
hbs_sink stores_sink(store_pair *pair);

/* Switches to the store that was written to the sink. */
hbs_boot_status stores_commit(store_pair *pair);

#endif
