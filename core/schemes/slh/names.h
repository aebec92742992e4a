/* The names of SLH-DSA and SPHINCS+ sets. */
#ifndef HBS_SCHEMES_SLH_NAMES_H
#define HBS_SCHEMES_SLH_NAMES_H

#include "util/text.h"

/* HBS_NAME_UNKNOWN means "not of this family". */
hbs_status hbs_slh_parse_name(hbs_params *params, const char *name);

void hbs_slh_put_name(hbs_text *text, const hbs_params *params);

#endif
