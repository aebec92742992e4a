#include "app/mode.h"

#include "hbs_catalog.h"

bool mode_fetch(job *self, hbs_mode *mode, const mode_options *options) {
    *mode = (hbs_mode){.context_bytes = options->context_bytes, .internal = options->internal != 0};
    if (options->prehash != NULL &&
        hbs_prehash_from_name(&mode->prehash, options->prehash) != HBS_OK) {
        job_fail(self, HBS_PREHASH_UNKNOWN, options->prehash);
    }
    if (mode->context_bytes > HBS_MAX_CONTEXT_BYTES) {
        job_fail(self, HBS_CONTEXT_LENGTH, NULL);
    }
    mode->context = job_fetch_all(self, "context", mode->context_bytes);
    return !self->failed;
}
