/* Declares the back end's kernels, and gives a default for each list that it leaves out. */
#ifndef HBS_ARCH_LISTS_H
#define HBS_ARCH_LISTS_H

#include "arch/arch.h"
#include "merkle/tree.h"

#ifndef HBS_LMS_SHA256_KERNELS
#define HBS_LMS_SHA256_KERNELS(X) X(hbs_lms_sha256_portable)
#endif
#ifndef HBS_XMSS_SHA256_KERNELS
#define HBS_XMSS_SHA256_KERNELS(X) X(hbs_xmss_sha256_generic)
#endif
#ifndef HBS_SLH_SHA256_KERNELS
#define HBS_SLH_SHA256_KERNELS(X) X(hbs_slh_sha256_generic)
#endif
#ifndef HBS_LMS_SHAKE256_KERNELS
#define HBS_LMS_SHAKE256_KERNELS(X) X(hbs_lms_shake256_portable)
#endif
#ifndef HBS_XMSS_SHA512_KERNELS
#define HBS_XMSS_SHA512_KERNELS(X) X(hbs_xmss_sha512_portable)
#endif
#ifndef HBS_XMSS_SHAKE128_KERNELS
#define HBS_XMSS_SHAKE128_KERNELS(X) X(hbs_xmss_shake128_portable)
#endif
#ifndef HBS_XMSS_SHAKE256_KERNELS
#define HBS_XMSS_SHAKE256_KERNELS(X) X(hbs_xmss_shake256_portable)
#endif
#ifndef HBS_SLH_SHA512_KERNELS
#define HBS_SLH_SHA512_KERNELS(X) X(hbs_slh_sha512_generic)
#endif
#ifndef HBS_SLH_SHAKE256_KERNELS
#define HBS_SLH_SHAKE256_KERNELS(X) X(hbs_slh_shake256_portable)
#endif
#ifndef HBS_LMS_KERNELS
#define HBS_LMS_KERNELS(X)
#endif
#ifndef HBS_XMSS_KERNELS
#define HBS_XMSS_KERNELS(X)
#endif
#ifndef HBS_SLH_KERNELS
#define HBS_SLH_KERNELS(X)
#endif
#ifndef HBS_S256_KERNELS
#define HBS_S256_KERNELS(X)
#endif

#define HBS_DECLARE_KERNELS(name)                                                                  \
    extern const hbs_kernels name;                                                                 \
    extern const hbs_sign_kernels name##_sign;

/* clang-format off */
HBS_LMS_SHA256_KERNELS(HBS_DECLARE_KERNELS)
HBS_XMSS_SHA256_KERNELS(HBS_DECLARE_KERNELS)
HBS_SLH_SHA256_KERNELS(HBS_DECLARE_KERNELS)
HBS_LMS_KERNELS(HBS_DECLARE_KERNELS)
HBS_XMSS_KERNELS(HBS_DECLARE_KERNELS)
HBS_SLH_KERNELS(HBS_DECLARE_KERNELS)
HBS_S256_KERNELS(HBS_DECLARE_KERNELS)
/* clang-format on */

#endif
