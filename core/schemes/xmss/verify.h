#ifndef HBS_XMSS_VERIFY_H
#define HBS_XMSS_VERIFY_H

#include "base/verify.h"

extern const hbs_verify_scheme hbs_xmss_verify_scheme;

/* Plain C on every target. */
extern const hbs_verifier hbs_xmss_portable_verifier;

#endif
