#ifndef HBS_XMSS_SIGN_H
#define HBS_XMSS_SIGN_H

#include "base/sign.h"

extern const hbs_sign_scheme hbs_xmss_sign_scheme;

/* Plain C on every target. */
extern const hbs_signing hbs_xmss_portable_signing;

#endif
