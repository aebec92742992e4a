/* For the calls of api/subtrees, which keep to the same order as signing. */
#ifndef HBS_API_SIGN_H
#define HBS_API_SIGN_H

#include "hbs_sign.h"

/* HBS_OK for a signer that is open and not within a message. */
hbs_status hbs_signer_check_idle(const hbs_signer *signer);

#endif
