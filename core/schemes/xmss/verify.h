#ifndef HBS_SCHEMES_XMSS_VERIFY_H
#define HBS_SCHEMES_XMSS_VERIFY_H

#include "schemes/verifier.h"

extern const hbs_verify_scheme hbs_xmss_verify_scheme;

#endif
