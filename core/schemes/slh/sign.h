#ifndef HBS_SCHEMES_SLH_SIGN_H
#define HBS_SCHEMES_SLH_SIGN_H

#include "schemes/signing.h"

extern const hbs_sign_scheme hbs_slh_sign_scheme;

#endif
