/* The portable bindings over the user's SHA-256: see hbs_hardware.h. On a Cortex-M4 the other
 * hashes keep their tuned kernels. */
#ifndef HBS_ARCH_BACK_ENDS_HARDWARE_H
#define HBS_ARCH_BACK_ENDS_HARDWARE_H

#define HBS_ARCH_HARDWARE
#define HBS_ARCH_NAME "hardware"

#define HBS_LMS_SHA256_KERNELS(X) X(hbs_lms_sha256_hardware)
#define HBS_XMSS_SHA256_KERNELS(X) X(hbs_xmss_sha256_hardware)
#define HBS_SLH_SHA256_KERNELS(X) X(hbs_slh_sha256_hardware)
#define HBS_SLH_SHA512_KERNELS(X) X(hbs_slh_sha512_hardware)

#ifdef HBS_TARGET_THUMB2
#include "arch/back_ends/thumb2.h"
#else
#define HBS_SLH_KERNELS(X) HBS_SLH_SHA512_KERNELS(X)
#endif

#endif
