/* What LMS and HSS keys and signatures say about themselves. Nothing here verifies. */
#ifndef HBS_SCHEMES_LMS_INSPECT_H
#define HBS_SCHEMES_LMS_INSPECT_H

#include "hbs.h"

/* HBS_LMS or HBS_HSS, whichever a key of this length would be; otherwise 0. */
uint8_t hbs_lms_family_by_length(size_t public_key_bytes);

/* As hbs_inspect. */
hbs_status hbs_lms_inspect(hbs_params *params, hbs_index *index, const uint8_t *public_key,
                           size_t public_key_bytes, const hbs_source *signature);

/* As hbs_lms_inspect, without a key. The caller sets the family in `params`, and this fills in the
 * rest. */
hbs_status hbs_lms_inspect_signature(hbs_params *params, hbs_index *index,
                                     const hbs_source *signature);

#endif
