/* The names of LMS and HSS sets. */
#ifndef HBS_SCHEMES_LMS_NAMES_H
#define HBS_SCHEMES_LMS_NAMES_H

#include "util/text.h"

/* IANA's and the papers' names for one tree do not say whether it is framed as HSS. For those,
 * `params` is LMS and `*either_framing` is set. HBS_NAME_UNKNOWN means "not of this family". */
hbs_status hbs_lms_parse_name(hbs_params *params, bool *either_framing, const char *name);

void hbs_lms_put_name(hbs_text *text, const hbs_params *params);

#endif
