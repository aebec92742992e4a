#ifndef HBS_CATALOG_NAMES_H
#define HBS_CATALOG_NAMES_H

#include "hbs_catalog.h"
#include "util/text.h"

/* A full name or a family word. See lms/names.h for `either_framing`. */
hbs_status hbs_parse_name(hbs_params *params, bool *either_framing, const char *name);

/* Clears `params` on failure, so that a caller who ignores the status cannot use a set that was
 * half read, or that only the key chose. */
static inline hbs_status hbs_keep_if_ok(hbs_params *params, hbs_status status) {
    if (status != HBS_OK) {
        *params = (hbs_params){0};
    }
    return status;
}

void hbs_put_name(hbs_text *text, const hbs_params *params);

#endif
