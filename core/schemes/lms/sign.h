#ifndef HBS_SCHEMES_LMS_SIGN_H
#define HBS_SCHEMES_LMS_SIGN_H

#include "schemes/signing.h"

extern const hbs_sign_scheme hbs_lms_sign_scheme;

#endif
