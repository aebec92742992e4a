#ifndef HBS_SPHINCS256_SIGN_H
#define HBS_SPHINCS256_SIGN_H

#include "base/sign.h"

extern const hbs_sign_scheme hbs_sphincs256_sign_scheme;

/* Plain C on every target. */
extern const hbs_signing hbs_sphincs256_portable_signing;

#endif
