#ifndef HBS_SLH_VERIFY_H
#define HBS_SLH_VERIFY_H

#include "base/verify.h"

extern const hbs_verify_scheme hbs_slh_verify_scheme;

/* Plain C on every target. */
extern const hbs_verifier hbs_slh_portable_verifier;

#endif
