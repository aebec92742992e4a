#ifndef HBS_LMS_VERIFY_H
#define HBS_LMS_VERIFY_H

#include "base/verify.h"

extern const hbs_verify_scheme hbs_lms_verify_scheme;

/* Plain C on every target. */
extern const hbs_verifier hbs_lms_portable_verifier;

#endif
