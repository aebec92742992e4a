#include "bootloader/stores.h"

#include "bootloader/flash.h"
#include "bootloader/layout.h"

static bool program_zero(const uint8_t *address) {
    static const uint8_t zero[4];
    return sector_program(address, (hbs_bytes){zero, sizeof zero});
}

static hbs_boot_status open_at(hbs_trust_store *store, const uint8_t *sector) {
    return hbs_trust_open(store, (hbs_bytes){sector, HBS_TRUST_MAX_STORE_BYTES}, true);
}

hbs_boot_status stores_open(store_pair *pair) {
    hbs_trust_store second;
    bool has_first = open_at(&pair->store, first_store) == HBS_BOOT_OK;
    bool has_second = open_at(&second, second_store) == HBS_BOOT_OK;
    const uint8_t *current = first_store;
    pair->spare = second_store;
    if (has_second && (!has_first || second.generation > pair->store.generation)) {
        pair->store = second;
        current = second_store;
        pair->spare = first_store;
    }
    if (!has_first || !has_second) {
        return has_first || has_second ? HBS_BOOT_OK : HBS_BOOT_DAMAGED;
    }
    /* If power failed while the last word was programmed, it may read as zero now but not later, so
     * program it again. Then clear the old store's tag, so that it can never be used again. */
    bool finished = program_zero(current + pair->store.size - 4) && program_zero(pair->spare);
    return finished ? HBS_BOOT_OK : HBS_BOOT_WRITE;
}

static bool write_spare(void *context, const uint8_t *bytes, size_t size) {
    store_pair *pair = context;
    if (pair->written == 0) {
        sector_erase(pair->spare);
    }
    const uint8_t *address = pair->spare + pair->written;
    pair->written += size;
    return sector_program(address, (hbs_bytes){bytes, size});
}

hbs_sink stores_sink(store_pair *pair) {
    pair->written = 0;
    return (hbs_sink){.write = write_spare, .context = pair};
}

hbs_boot_status stores_commit(store_pair *pair) {
    uint32_t before = pair->store.generation;
    bool moved = stores_open(pair) == HBS_BOOT_OK && pair->store.generation > before;
    return moved ? HBS_BOOT_OK : HBS_BOOT_WRITE;
}
