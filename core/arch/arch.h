/* The tuned kernels of the back end that util/target.h picks.
 *
 * A back end's header lists its kernels for each scheme, as in `X(first) X(second)`. Each NAME is
 * an hbs_kernels, and NAME_sign its hbs_sign_kernels. The first that serves a set, and that the
 * processor can run, is used.
 *
 *   HBS_LMS_SHA256_KERNELS, HBS_XMSS_SHA256_KERNELS and HBS_SLH_SHA256_KERNELS replace the portable
 *   kernels for SHA-256, which then are not linked.
 *   HBS_LMS_KERNELS, HBS_XMSS_KERNELS, HBS_SLH_KERNELS and HBS_S256_KERNELS are for other hashes,
 *   and go before the portable ones.
 *
 * HBS_ARCH_LANES says that the back end hashes several values at once: see arch/lanes/engine.h. */
#ifndef HBS_ARCH_ARCH_H
#define HBS_ARCH_ARCH_H

#include "util/target.h"

#if defined(HBS_TARGET_HARDWARE)
#include "arch/back_ends/hardware.h"
#elif defined(HBS_TARGET_SIMD128)
#include "arch/back_ends/wasm.h"
#elif defined(HBS_TARGET_THUMB2)
#include "arch/back_ends/thumb2.h"
#elif defined(HBS_TARGET_X86)
#include "arch/back_ends/x86.h"
#else
#define HBS_ARCH_NAME "portable"
#endif

#endif
