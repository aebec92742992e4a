/* Descriptors that run plain C on every target. */
#ifndef HBS_API_DESCRIPTORS_PORTABLE_H
#define HBS_API_DESCRIPTORS_PORTABLE_H

#include "schemes/signing.h"

extern const hbs_verifier hbs_lms_portable_verifier, hbs_xmss_portable_verifier,
    hbs_slh_portable_verifier, hbs_sphincs256_portable_verifier;
extern const hbs_signing hbs_lms_portable_signing, hbs_xmss_portable_signing,
    hbs_slh_portable_signing, hbs_sphincs256_portable_signing;

#endif
