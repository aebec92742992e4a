#ifndef HBS_LMS_SIGN_H
#define HBS_LMS_SIGN_H

#include "base/sign.h"

extern const hbs_sign_scheme hbs_lms_sign_scheme;

/* Plain C on every target. */
extern const hbs_signing hbs_lms_portable_signing;

#endif
