#ifndef HBS_SCHEMES_SPHINCS256_VERIFY_H
#define HBS_SCHEMES_SPHINCS256_VERIFY_H

#include "schemes/verifier.h"

extern const hbs_verify_scheme hbs_sphincs256_verify_scheme;

#endif
