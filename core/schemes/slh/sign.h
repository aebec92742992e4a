#ifndef HBS_SLH_SIGN_H
#define HBS_SLH_SIGN_H

#include "base/sign.h"

extern const hbs_sign_scheme hbs_slh_sign_scheme;

/* Plain C on every target. */
extern const hbs_signing hbs_slh_portable_signing;

#endif
