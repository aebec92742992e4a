#ifndef HBS_SCHEMES_XMSS_SIGN_H
#define HBS_SCHEMES_XMSS_SIGN_H

#include "schemes/signing.h"

extern const hbs_sign_scheme hbs_xmss_sign_scheme;

#endif
