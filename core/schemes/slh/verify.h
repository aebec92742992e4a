#ifndef HBS_SCHEMES_SLH_VERIFY_H
#define HBS_SCHEMES_SLH_VERIFY_H

#include "schemes/verifier.h"

extern const hbs_verify_scheme hbs_slh_verify_scheme;

#endif
