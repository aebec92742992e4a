/* The trust store in two sectors. A new store is written beside the old one, which is given up only
 * when the new one is whole and firm. So a power cut leaves one or the other. */
#ifndef FIRMWARE_BOOTLOADER_STORES_H
#define FIRMWARE_BOOTLOADER_STORES_H

#include "hbs_boot.h"

typedef struct {
    hbs_trust_store store;
    const uint8_t *spare; /* the other sector */
    size_t written;       /* to it */
} store_pair;

/* Opens the newer store, and finishes a replacement that was cut short. */
hbs_boot_status stores_open(store_pair *pair);

/* For the next store. Nothing is erased until the first write. */
hbs_sink stores_sink(store_pair *pair);

/* Moves to the store that the sink was given. */
hbs_boot_status stores_commit(store_pair *pair);

#endif
