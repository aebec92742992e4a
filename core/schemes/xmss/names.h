/* The names of XMSS and XMSS^MT sets. */
#ifndef HBS_SCHEMES_XMSS_NAMES_H
#define HBS_SCHEMES_XMSS_NAMES_H

#include "util/text.h"

/* HBS_NAME_UNKNOWN means "not of this family". */
hbs_status hbs_xmss_parse_name(hbs_params *params, const char *name);

void hbs_xmss_put_name(hbs_text *text, const hbs_params *params);

#endif
