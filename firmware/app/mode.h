/* The options for FIPS 205's modes, which verify and sign share. */
#ifndef FIRMWARE_APP_MODE_H
#define FIRMWARE_APP_MODE_H

#include "app/job.h"

typedef struct {
    uint32_t context_bytes, internal;
    const char *prehash;
} mode_options;

#define MODE_USAGE "[context=BYTES] [prehash=NAME] [internal=1]"
#define MODE_OPTIONS(mode)                                                                         \
    {"context=", .value = &(mode).context_bytes}, {"prehash=", .text = &(mode).prehash}, {         \
        "internal=", .value = &(mode).internal                                                     \
    }

/* Call it before any other fetch, because a fetch overwrites the command line. */
bool mode_fetch(job *self, hbs_mode *mode, const mode_options *options);

#endif
