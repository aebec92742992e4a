/* SHA-256 over hardware that compresses one block. */
#include "arch/sha256.h"

#ifdef HBS_HARDWARE_SHA256_BLOCKS
#include "hbs_hardware.h"

static void compress(void *state, const uint8_t *block) {
    uint32_t *h = ((hbs_sha256_state *)state)->h, tried[8];
    memcpy(tried, h, sizeof tried);
    if (hbs_hardware_sha256_block(tried, block)) {
        memcpy(h, tried, sizeof tried);
    } else {
        hbs_sha256_state software;
        hbs_sha256_software.init(&hbs_sha256_software, &software);
        software.compress(state, block);
    }
    hbs_wipe(tried, sizeof tried);
}

static void init(const hbs_hash *hash, void *state) {
    (void)hash;
    hbs_sha256_start(state, compress);
}

const hbs_hash hbs_sha256_tuned = HBS_SHA256_WITH(init);
#endif
