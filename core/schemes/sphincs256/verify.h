#ifndef HBS_SPHINCS256_VERIFY_H
#define HBS_SPHINCS256_VERIFY_H

#include "base/verify.h"

extern const hbs_verify_scheme hbs_sphincs256_verify_scheme;

/* Plain C on every target. */
extern const hbs_verifier hbs_sphincs256_portable_verifier;

#endif
