#ifndef HBS_SCHEMES_SPHINCS256_SIGN_H
#define HBS_SCHEMES_SPHINCS256_SIGN_H

#include "schemes/signing.h"

extern const hbs_sign_scheme hbs_sphincs256_sign_scheme;

#endif
