#ifndef HBS_SCHEMES_LMS_VERIFY_H
#define HBS_SCHEMES_LMS_VERIFY_H

#include "schemes/verifier.h"

extern const hbs_verify_scheme hbs_lms_verify_scheme;

#endif
